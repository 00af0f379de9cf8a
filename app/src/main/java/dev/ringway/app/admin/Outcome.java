package dev.ringway.app.admin;

import dev.ringway.handover.survey.Plan;
import dev.ringway.ring.change.RingState;
import org.jspecify.annotations.Nullable;

/**
 * The answer to an order that was carried out.
 *
 * @param epoch the epoch in which a change began or was aborted
 * @param goal what {@link RingReport#ring} will be if all goes as ordered
 * @param plan what a change moves; null for other orders
 */
public record Outcome(String pool, long epoch, String goal, @Nullable Plan plan) {
  static Outcome of(String pool, RingState state, @Nullable Plan plan) {
    return new Outcome(pool, state.epoch(), Reporter.digest(state.destination()), plan);
  }
}
