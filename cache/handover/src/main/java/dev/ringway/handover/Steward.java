package dev.ringway.handover;

import dev.ringway.cluster.CoordinatorException;
import dev.ringway.cluster.Progress;
import dev.ringway.cluster.RingRecord;
import dev.ringway.handover.survey.AccessException;
import dev.ringway.handover.survey.Plan;
import dev.ringway.handover.survey.ServerAccess;
import dev.ringway.handover.survey.Survey;
import dev.ringway.pool.LeaderName;
import dev.ringway.pool.Pool;
import dev.ringway.ring.Server;
import dev.ringway.ring.change.Changes;
import dev.ringway.ring.change.RingState;
import dev.ringway.ring.change.Step;
import dev.ringway.transport.Address;
import dev.ringway.transport.EventLoops;
import dev.ringway.transport.ListenSettings;
import dev.ringway.transport.Listener;
import dev.ringway.transport.Loop;
import dev.ringway.transport.TimeLimit;
import dev.ringway.transport.TlsIdentity;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Stands for leader of one pool, and carries out the operator's orders, whoever leads.
 *
 * <p>Any thread may give an order. Each blocks, and throws {@link ChangeRefusedException} or {@link
 * CoordinatorException} with a message for the user. A change is a function such as {@code state ->
 * Changes.add(state, server)}.
 */
public final class Steward implements AutoCloseable {
  /** A change that has begun: its first epoch, and what it will move. */
  public record Begun(RingState state, Plan plan) {}

  private static final Logger LOG = LoggerFactory.getLogger(Steward.class);

  private final Pool pool;
  private final RingRecord record;
  private final EventLoops thread;
  private final Listener listener;
  private final Leadership leadership;

  private Steward(Pool pool, RingRecord record, EventLoops thread, ListenSettings door) {
    this.pool = pool;
    this.record = record;
    this.thread = thread;
    CompletableFuture<Leadership> named = new CompletableFuture<>();
    listener = Listener.open(door, thread, party -> named.join().accept(party));
    leadership =
        new Leadership(pool, record, loop(), LeaderName.unique((Address.Tcp) listener.address()));
    named.complete(leadership);
    try {
      HandoverDoor.tryOut(pool.settings(), listener.address(), loop());
    } catch (IllegalArgumentException unfit) {
      listener.close();
      throw unfit;
    }
    leadership.start();
  }

  public static Steward start(Pool pool, RingRecord record, Address.Tcp handover) {
    return start(pool, record, handover, null);
  }

  /**
   * Listens on {@code handover} (port 0 takes any), which the other parties must reach.
   *
   * @param identity shown if the handover speaks TLS; null for the one that the servers are shown
   * @throws IllegalArgumentException if the parties would refuse it
   */
  public static Steward start(
      Pool pool, RingRecord record, Address.Tcp handover, @Nullable TlsIdentity identity) {
    ListenSettings door = HandoverDoor.settings(pool.settings(), handover, identity);
    EventLoops thread = EventLoops.start("ringway-handover", 1);
    try {
      return new Steward(pool, record, thread, door);
    } catch (RuntimeException failure) {
      thread.close();
      throw failure;
    }
  }

  /** Says what the change would move. With {@code wipe}, data that is in its way may be deleted. */
  public Plan plan(UnaryOperator<RingState> change, boolean wipe) {
    RingState begun = change.apply(outcomeOf(record.read()));
    return survey().plan(begun, wipe);
  }

  public Begun begin(UnaryOperator<RingState> change, boolean wipe, long rate) {
    RingState planned = change.apply(outcomeOf(record.read()));
    Plan plan = survey().plan(planned, wipe);
    UnaryOperator<RingState> asPlanned = state -> unchanged(planned, change.apply(state));
    if (wipe) {
      survey().wipeNewcomers(asPlanned.apply(outcomeOf(record.read())));
    }
    return new Begun(
        store(
            state -> {
              RingState begun = asPlanned.apply(state);
              setRate(rate);
              return begun;
            }),
        plan);
  }

  private static RingState unchanged(RingState planned, RingState now) {
    if (!now.members().equals(planned.members())) {
      throw Changes.refusal(
          "begin the change", "the ring changed while this was planned", "Try again");
    }
    return now;
  }

  /** Returns the first epoch after the abort. */
  public RingState abort() {
    return store(
        state -> {
          RingState next = Changes.abort(state);
          survey().requireWayBack(state);
          return next;
        });
  }

  private RingState store(UnaryOperator<RingState> transition) {
    while (true) {
      RingState next = transition.apply(outcomeOf(record.read()));
      if (outcomeOf(record.replace(next))) {
        return next;
      }
    }
  }

  public void setRate(long keysPerSecond) {
    outcomeOf(record.setRate(keysPerSecond));
  }

  /** Serves the data with which a store's server has restarted, however old that is. */
  public void accept(String server) {
    String action = "accept the data of " + server;
    String address = withOldData(action, server).address();
    if (outcomeOf(pool.markers(loop()).vouchFor(address, pool.membership().lease())).isEmpty()) {
      throw Changes.refusal(action, "its marker could not be written", "Try again");
    }
  }

  /** Deletes the data with which a store's server has restarted. */
  public void wipe(String server) {
    String action = "wipe " + server;
    try (ServerAccess access = survey().open(withOldData(action, server))) {
      access.empty();
    } catch (AccessException failure) {
      throw Changes.refusal(action, String.valueOf(failure.getMessage()), "Try again");
    }
  }

  private Server withOldData(String action, String name) {
    return pool.membership().state().servers().stream()
        .filter(server -> server.label().equals(name) || server.address().equals(name))
        .filter(server -> pool.health(server).hasOldData())
        .findFirst()
        .orElseThrow(
            () ->
                Changes.refusal(
                    action,
                    "no such server has restarted with old data",
                    "See 'ringway ring status'"));
  }

  /** Does not block. */
  public RingStatus status() {
    RingState state = pool.membership().state();
    Progress progress = record.progress();
    boolean isOfEarlierChange = progress.epoch() < state.epoch() && state.step() == Step.PREPARE;
    return new RingStatus(
        state,
        RingStatus.healthIn(pool, state),
        isOfEarlierChange ? Progress.NONE : progress,
        record.rate(),
        record.parties(),
        record.isConnected());
  }

  /** Leaves the election unless this process leads, so that no change begins to depend on it. */
  public void declineToLead() {
    if (!record.isElected()) {
      record.leaveElection();
    }
  }

  /** Waits, up to the limit, until no keys go through this process's handover. */
  public void finishMoving(TimeLimit limit) {
    String name = pool.settings().name();
    if (leadership.isNeeded()) {
      LOG.info(
          "Pool '{}' is moving keys, so this process leads on for up to {} s",
          name,
          limit.left().toSeconds());
    }
    if (!limit.await(() -> !leadership.isNeeded())) {
      LOG.warn(
          "Pool '{}' is still moving keys. Those are unavailable until another router has taken over, in about a lease",
          name);
    }
  }

  /** Has the node emptied if it returns with its snapshot. Returns false if the ring cannot. */
  public boolean discardSnapshot(String address) {
    try {
      if (!outcomeOf(record.read()).runs().containsKey(address)) {
        return false;
      }
      store(state -> Changes.forgetRun(state, address));
      return true;
    } catch (CoordinatorException unreachable) {
      return false;
    }
  }

  private Survey survey() {
    return new Survey(pool.settings(), pool.membership().state().cluster(), loop());
  }

  private Loop loop() {
    return thread.loops().get(0);
  }

  private static <T> T outcomeOf(CompletableFuture<T> result) {
    try {
      return result.join();
    } catch (CompletionException failure) {
      throw failure.getCause() instanceof RuntimeException cause ? cause : failure;
    }
  }

  @Override
  public void close() {
    listener.close();
    leadership.close();
    thread.close();
  }
}
