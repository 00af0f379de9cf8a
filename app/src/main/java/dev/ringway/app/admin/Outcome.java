package dev.ringway.app.admin;

import dev.ringway.handover.survey.Plan;
import dev.ringway.ring.change.RingState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The answer to an order that was carried out.
 *
 * @param epoch the epoch in which a change began or was aborted
 * @param goal what {@link RingReport#ring} will be if all goes as ordered
 * @param plan what a change moves; null for other orders
 * @param servers the ring as it would be during a change that was only planned; else null
 */
public record Outcome(
    String pool,
    long epoch,
    String goal,
    @Nullable Plan plan,
    @Nullable List<RingReport.Member> servers) {
  static Outcome of(String pool, RingState state, @Nullable Plan plan) {
    return new Outcome(pool, state.epoch(), Reporter.digest(state.destination()), plan, null);
  }

  Outcome withServers(List<RingReport.Member> planned) {
    return new Outcome(pool, epoch, goal, plan, planned);
  }
}
