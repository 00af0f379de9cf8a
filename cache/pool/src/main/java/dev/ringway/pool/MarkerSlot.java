package dev.ringway.pool;

import dev.ringway.protocol.Message;
import dev.ringway.protocol.Protocol;
import dev.ringway.protocol.Reply;
import dev.ringway.protocol.Resp;
import dev.ringway.ring.change.Lease;
import dev.ringway.ring.change.RingState;
import dev.ringway.ring.change.RunReport;
import dev.ringway.ring.change.StateFormat;
import dev.ringway.transport.Loop;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The marker of one server, over a connection of its own. Confined to the markers' loop. */
final class MarkerSlot implements Conduct {
  private static final Duration TIMEOUT = Duration.ofSeconds(1);

  /**
   * What a read found.
   *
   * @param text null if there is no marker
   * @param keys how many the server has, unless its run is trusted anyway
   * @param isRefused whether the server lets this pool read no marker
   */
  record Reading(String run, @Nullable String text, long keys, boolean isRefused) {}

  private final ServerHealth health;
  private final MarkerWire wire;
  private final ServerLink link;

  MarkerSlot(Loop loop, PoolSettings pool, ServerHealth health, Lease lease) {
    this.health = health;
    Protocol protocol = pool.backend().ownProtocol();
    wire = MarkerWire.of(protocol);
    link =
        new ServerLink(
            loop, Endpoint.ofServer(pool, LinkMode.of(protocol), TIMEOUT, health), this, lease);
  }

  @Override
  public void greet(Greeting greeting, Lease lease) {
    greeting.logIn(greeting.pool().database());
    if (greeting.protocol() == Protocol.RESP) {
      greeting.identify(() -> {});
    }
  }

  @Override
  public boolean permits(Lease lease, long nowNanos) {
    return true;
  }

  @Override
  public boolean heedsObjections() {
    return false;
  }

  ServerHealth health() {
    return health;
  }

  void read(Consumer<Reading> then, Consumer<String> failed) {
    Identity known = link.identity();
    AtomicLong keys = new AtomicLong(Long.MAX_VALUE);
    if (wire == MarkerWire.RESP && (known == null || !health.trusts(known.run()))) {
      ask(out -> Resp.command(out, "DBSIZE"), reply -> keys.set(reply.integer()), () -> {});
    }
    link.ask(
        wire::writeRead,
        ReplyListener.of(
            reply -> {
              if (Greeting.isPassing(reply)) {
                failed.accept(health.describe("it is busy or loading"));
              } else {
                String text = reply.isError() ? null : wire.text(reply);
                then.accept(new Reading(identity().run(), text, keys.get(), reply.isError()));
              }
            },
            failed));
  }

  /**
   * Tells what the server says of its run, if it answers. Only a node with snapshots is asked
   * again.
   */
  void report(long epoch, Consumer<RunReport> then) {
    Identity known = link.identity();
    if (known != null && known.restart().grace().isZero()) {
      then.accept(health.report(epoch, known));
    } else if (known != null) {
      ask(
          out -> Identity.writeQuestion(Protocol.RESP, out),
          reply ->
              then.accept(health.report(epoch, Identity.parse(reply, health.server().address()))),
          () -> {});
    }
  }

  boolean isSilent() {
    return link.isSlow();
  }

  /**
   * Writes the lease's state, in two steps: a plain add could land late and revive an old epoch.
   *
   * @param replacesOlder whether a marker of this run and the same or an earlier epoch may go
   * @param then takes the marker written, or null
   */
  void write(Lease lease, boolean replacesOlder, Consumer<@Nullable Marker> then) {
    Identity server = link.identity();
    Runnable failed = () -> then.accept(null);
    if (server == null || !health.trusts(server.run())) {
      failed.run();
      return;
    }
    RingState state = lease.view().state();
    Marker next = Marker.of(server.run(), state);
    link.ask(
        out -> wire.writeAdd(Marker.of(server.run(), null), server, out), ReplyListener.NOBODY);
    ask(
        wire::writeRead,
        read -> {
          if (mayReplace(wire.text(read), next, state, replacesOlder)
              && lease.holdsAt(System.nanoTime())) {
            ask(
                wire.swap(read, next, server),
                swapped -> then.accept(MarkerWire.wasSwapped(swapped) ? next : null),
                failed);
          } else {
            failed.run();
          }
        },
        failed);
  }

  private boolean mayReplace(
      @Nullable String text, Marker next, RingState state, boolean replacesOlder) {
    if (text == null) {
      return false;
    }
    try {
      Marker old = health.parse(text);
      RingState was = old.state();
      return was == null
          || (was.cluster().id().equals(state.cluster().id())
              && was.epoch() <= state.epoch()
              && (replacesOlder || !old.isOfRun(next.run())));
    } catch (StateFormat.Unreadable notOurs) {
      return false;
    }
  }

  /** Trusts the data of the server's present run, if it is known. */
  void trust() {
    Identity server = link.identity();
    if (server != null) {
      health.trust(server.run());
    }
  }

  private Identity identity() {
    return Objects.requireNonNull(link.identity());
  }

  private void ask(Message request, Consumer<Reply> onReply, Runnable onFailure) {
    link.ask(
        request,
        ReplyListener.of(
            reply -> {
              if (reply.isError()) {
                onFailure.run();
              } else {
                onReply.accept(reply);
              }
            },
            reason -> onFailure.run()));
  }

  void close() {
    link.close();
  }
}
