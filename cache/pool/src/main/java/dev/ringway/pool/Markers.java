package dev.ringway.pool;

import dev.ringway.ring.Server;
import dev.ringway.ring.change.Lease;
import dev.ringway.ring.change.RingState;
import dev.ringway.ring.change.RunReport;
import dev.ringway.ring.change.StateFormat;
import dev.ringway.transport.Loop;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads every server's marker several times in a lease. That renews the lease without the
 * coordinator, finds a newer ring, puts back missing markers, and shows which servers answer.
 *
 * <p>Works on one loop. Any thread may call the public methods.
 */
public final class Markers {
  private static final int ROUNDS_PER_LEASE = 8;
  private static final Duration UNMARKED_PAUSE = Duration.ofSeconds(1);

  private static final Duration HURRIED_PAUSE = Duration.ofMillis(100);

  private final Pool pool;
  private final Membership membership;
  private final Loop loop;
  private final Map<String, MarkerSlot> slots = new HashMap<>();
  private boolean closed;

  Markers(Pool pool, Loop loop) {
    this.pool = pool;
    membership = pool.membership();
    this.loop = loop;
  }

  /**
   * Writes the lease's state as the server's marker. Yields its text, or nothing if that failed.
   */
  public CompletableFuture<Optional<String>> mark(String address, Lease lease) {
    return with(
        address,
        (slot, text) ->
            slot.write(lease, true, marker -> text.accept(marker == null ? null : marker.text())));
  }

  /** Marks the server after trusting its present data, which every party then does too. */
  public CompletableFuture<Optional<String>> vouchFor(String address, Lease lease) {
    loop.execute(() -> Optional.ofNullable(slots.get(address)).ifPresent(MarkerSlot::trust));
    return mark(address, lease);
  }

  /** Yields the text of the server's marker, or nothing if it has none or does not answer. */
  public CompletableFuture<Optional<String>> read(String address) {
    return with(
        address,
        (slot, text) -> slot.read(found -> text.accept(found.text()), reason -> text.accept(null)));
  }

  /** Asks each server about its run, and passes on the answers by address, on the markers' loop. */
  public void askAboutRuns(BiConsumer<String, RunReport> then) {
    loop.execute(
        () -> {
          long epoch = membership.state().epoch();
          slots.forEach(
              (address, slot) -> slot.report(epoch, report -> then.accept(address, report)));
        });
  }

  private CompletableFuture<Optional<String>> with(
      String address, BiConsumer<MarkerSlot, Consumer<@Nullable String>> work) {
    CompletableFuture<Optional<String>> result = new CompletableFuture<>();
    loop.execute(
        () -> {
          followServers();
          MarkerSlot slot = slots.get(address);
          if (slot == null) {
            result.complete(Optional.empty());
          } else {
            work.accept(slot, text -> result.complete(Optional.ofNullable(text)));
          }
        });
    return result;
  }

  void start() {
    loop.execute(this::poll);
  }

  private void poll() {
    if (!closed) {
      new Round().begin();
      loop.after(pause(), this::poll);
    }
  }

  private Duration pause() {
    Lease lease = membership.lease();
    RingState state = lease.view().state();
    if (state.isStored()) {
      return state.cluster().lease().dividedBy(ROUNDS_PER_LEASE);
    }
    return lease.holdsAt(System.nanoTime() + 3 * UNMARKED_PAUSE.toNanos() / 2)
        ? UNMARKED_PAUSE
        : HURRIED_PAUSE;
  }

  private void followServers() {
    Lease lease = membership.lease();
    Set<String> unlisted = new HashSet<>(slots.keySet());
    for (Server server : closed ? List.<Server>of() : lease.view().servers()) {
      unlisted.remove(server.address());
      slots.computeIfAbsent(
          server.address(),
          address -> new MarkerSlot(loop, pool.settings(), pool.health(server), lease));
    }
    for (String address : unlisted) {
      Objects.requireNonNull(slots.remove(address)).close();
      pool.forget(address);
    }
  }

  void close() {
    loop.execute(
        () -> {
          closed = true;
          followServers();
        });
  }

  /** One read of each marker. Votes count as they arrive, so a silent server delays nothing. */
  private final class Round {
    private final long sentNanos = System.nanoTime();
    private final long epoch = membership.state().epoch();
    private final Map<String, RingState> votes = new HashMap<>();
    private boolean hasRenewed;
    private boolean hasRepeated;
    private int unanswered;
    private boolean hasAnswer;
    private boolean hasSilence;
    private String failure = "";

    void begin() {
      followServers();
      unanswered = slots.size();
      Map.copyOf(slots)
          .forEach(
              (address, slot) ->
                  slot.read(
                      found -> answered(address, slot, found), reason -> failed(slot, reason)));
    }

    private void answered(String address, MarkerSlot slot, MarkerSlot.Reading found) {
      hasAnswer = true;
      if (!closed && !found.isRefused()) {
        weigh(address, slot, found);
      }
      ended();
    }

    private void failed(MarkerSlot slot, String reason) {
      hasSilence |= slot.isSilent();
      failure = reason;
      ended();
    }

    private void ended() {
      RingState state = membership.state();
      if (closed) {
        return;
      }
      if (--unanswered == 0 && !state.isStored()) {
        if (hasAnswer) {
          membership.renewUnmarked(sentNanos);
        } else {
          membership.noteOutage(hasSilence ? null : failure);
        }
      } else if (state.epoch() > epoch
          && !hasRepeated
          && !membership.lease().holdsAt(System.nanoTime())) {
        // The newer ring may have other voters, and requests are waiting for their answer.
        hasRepeated = true;
        loop.execute(() -> new Round().begin());
      }
    }

    private void weigh(String address, MarkerSlot slot, MarkerSlot.Reading found) {
      String text = found.text();
      Marker marker = text == null ? null : readable(slot, text);
      RingState marked = marker == null ? null : marker.state();
      if (marked != null && !membership.state().isStored()) {
        membership.learn(marked);
      }
      Lease lease = membership.lease();
      RingState state = lease.view().state();
      if (state.vouchesFor(address, found.run())) {
        slot.health().trust(found.run());
      }
      if (slot.health()
              .judge(state.cluster(), found.run(), text, state.isStored() ? found.keys() : 0)
          != null) {
        return;
      }
      if (marker != null && marked != null && marker.isOfRun(found.run())) {
        vote(address, marked, state);
      } else if (state.isStored() && lease.holdsAt(System.nanoTime())) {
        slot.write(lease, /* replacesOlder= */ false, written -> {});
      }
    }

    private void vote(String address, RingState marked, RingState known) {
      votes.put(address, marked);
      if (!hasRenewed || marked.epoch() > known.epoch()) {
        hasRenewed = membership.renewByMarkers(votes, sentNanos);
      }
    }

    private @Nullable Marker readable(MarkerSlot slot, String text) {
      try {
        return slot.health().parse(text);
      } catch (StateFormat.Unreadable reportedByTheJudge) {
        return null;
      }
    }
  }
}
