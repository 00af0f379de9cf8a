package dev.ringway.replicated;

import dev.ringway.replicated.Message.Answer;
import dev.ringway.replicated.Message.Write;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jgroups.Address;
import org.jgroups.View;
import org.jgroups.ViewId;
import org.jspecify.annotations.Nullable;

/**
 * One member's share of the protocol. It takes a new {@link Role} in each view.
 *
 * <ul>
 *   <li>A message from an earlier view is dropped. Whatever of that view any survivor has applied
 *       reaches the others through the sync.
 *   <li>An unanswered write is sent again in each new view. The history shows whether it has taken
 *       effect, so it does so once.
 * </ul>
 *
 * <p>One lock guards all of it. Reads go to the table and take no lock.
 */
final class Replica implements Role.Listener {
  private final Self self;
  private final Function<ViewId, Outbox> network;
  private final SweepPolicy sweeps = new SweepPolicy();
  private final Map<WriteId, Pending> pending = new LinkedHashMap<>();

  /** A member that has entered a view before us has sent its summary, and waits. */
  private final Map<Address, Early> early = new HashMap<>();

  private @Nullable ViewId view;
  private @Nullable Role role;
  private boolean isStarted;
  private boolean isClosed;
  private volatile List<String> members = List.of();

  private record Pending(Write write, CompletableFuture<Outcome> outcome) {}

  private record Early(ViewId view, List<Message> messages) {}

  Replica(Self self, Function<ViewId, Outbox> network) {
    this.self = self;
    this.network = network;
  }

  /** Returns the members with which this one was last in step; none before its first sync. */
  List<String> members() {
    return members;
  }

  /** Waits until the members differ from these, or the time is up. */
  synchronized void awaitOtherThan(List<String> known, long nanos) throws InterruptedException {
    long start = System.nanoTime();
    while (members.equals(known) && System.nanoTime() - start < nanos) {
      TimeUnit.NANOSECONDS.timedWait(this, nanos - (System.nanoTime() - start));
    }
  }

  synchronized void enter(View next) {
    ViewId id = next.getViewId();
    Outbox outbox = network.apply(id);
    List<Address> all = next.getMembers();
    Role taken =
        next.getCoord().equals(self.id())
            ? new Coordinator(self, all.subList(1, all.size()), outbox, this)
            : new Follower(self, next.getCoord(), outbox, this);
    view = id;
    role = taken;
    isStarted = false;
    taken.begin();
    early.forEach(
        (sender, held) -> {
          if (isCurrent(held.view())) {
            taken.receive(sender, held.messages());
          }
        });
    early.values().removeIf(held -> held.view().getId() < id.getId() || isCurrent(held.view()));
  }

  synchronized void receive(Address sender, ViewId sentIn, List<Message> messages) {
    if (role != null && isCurrent(sentIn)) {
      role.receive(sender, messages);
    } else if (view == null || sentIn.getId() >= view.getId()) {
      early.put(sender, new Early(sentIn, messages));
    }
  }

  /** The future is cancelled if this member closes first. */
  synchronized CompletableFuture<Outcome> submit(Write write) {
    CompletableFuture<Outcome> outcome = new CompletableFuture<>();
    if (isClosed) {
      outcome.cancel(false);
      return outcome;
    }
    pending.put(write.id(), new Pending(write, outcome));
    if (role != null && isStarted) {
      role.submit(write);
    }
    return outcome;
  }

  /** Sends the write no more. It may still take effect. */
  synchronized void abandon(WriteId id) {
    pending.remove(id);
  }

  synchronized void tick() {
    sweeps
        .tick(self.clock().millis())
        .ifPresent(
            millis -> {
              if (role instanceof Coordinator coordinator) {
                coordinator.sweep(millis);
              }
            });
  }

  synchronized void close() {
    isClosed = true;
    pending.values().forEach(write -> write.outcome().cancel(false));
    pending.clear();
  }

  @Override
  public synchronized void started(List<String> addresses) {
    sweeps.membersChanged(members, addresses, self.clock().millis());
    members = addresses;
    isStarted = true;
    for (Pending unanswered : List.copyOf(pending.values())) {
      Objects.requireNonNull(role).submit(unanswered.write());
    }
    notifyAll();
  }

  @Override
  public synchronized void answered(Answer answer) {
    Pending answered = pending.remove(answer.id());
    if (answered != null) {
      answered.outcome().complete(answer.outcome());
    }
  }

  private boolean isCurrent(ViewId id) {
    return id.equals(view);
  }
}
