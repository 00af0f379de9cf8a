package dev.ringway.router;

import dev.ringway.pool.Destination;
import dev.ringway.pool.Lane;
import dev.ringway.pool.LinkMode;
import dev.ringway.pool.ReplyListener;
import dev.ringway.protocol.Protocol;
import dev.ringway.protocol.Reply;
import dev.ringway.protocol.Resp;
import dev.ringway.protocol.RespRequest;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One client's WATCH, on a connection of its own to the server of its keys. The server decides
 * whether EXEC runs. If that connection or the epoch has ended meanwhile, the server may have
 * missed a write, and EXEC reports a conflict.
 */
final class Watch {
  private static final RespRequest UNWATCH = RespRequest.of("UNWATCH");

  /** Where the server has been told. */
  private record Post(long epoch, int slot, Destination link, long connectionsLost) {}

  private final PrivateLanes lanes;
  private final Lane shared;
  private @Nullable Lane lane;
  private @Nullable Post post;
  private boolean hasFailed;

  Watch(PrivateLanes lanes, Lane shared) {
    this.lanes = lanes;
    this.shared = shared;
    lane = lanes.take(shared.mode());
  }

  void refresh() {
    if (lane != null) {
      lane.refresh();
    }
  }

  /** Returns a call that also remembers a failure, after which nothing may run unguarded. */
  Call guard(Call call) {
    return call.step(
        reply -> {
          if (Reply.ofResp(reply).isError()) {
            fail();
          }
          call.answer(reply);
        });
  }

  /** The probe lets the shared link find a server silent, which then spares further lanes. */
  private void fail() {
    hasFailed = true;
    if (post != null && post.link().isSilent() && post.slot() < shared.slots()) {
      shared.at(post.slot()).ask(Protocol.RESP::writeProbe, ReplyListener.NOBODY);
    }
    end();
  }

  void add(RespRequest request, LinkMode clientMode, Call call) {
    if (hasFailed) {
      call.answer(Resp::ok);
    } else if (lane == null) {
      call.failed(PrivateLanes.NONE_LEFT);
    } else if (!shared.mode().equals(clientMode)) {
      call.failed("keys were watched before SELECT or HELLO; UNWATCH first");
    } else if (isLost()) {
      call.answer(Resp::ok);
    } else {
      send(lane, request, call);
    }
  }

  private void send(Lane own, RespRequest request, Call call) {
    int slot = Dispatcher.commonSlot(own, request);
    if (slot == Dispatcher.APART || isOtherServer(own, slot)) {
      call.answer(Dispatcher.KEYS_APART);
    } else if (isKnownToBeSilent(slot)) {
      // The shared link fails it at once and with the cause, where this lane would wait.
      shared.at(slot).ask(Protocol.RESP::writeProbe, call);
    } else {
      Destination link = own.at(slot);
      if (post == null) {
        post = new Post(own.view().state().epoch(), slot, link, link.connectionsLost());
      }
      link.send(request, call);
    }
  }

  private boolean isOtherServer(Lane own, int slot) {
    return post != null && slot != post.slot() && !own.isDeadEnd(slot);
  }

  private boolean isKnownToBeSilent(int slot) {
    return slot < shared.slots() && shared.at(slot).isSilent();
  }

  /** Says why no transaction in this mode may run, or null. */
  @Nullable String objection(LinkMode clientMode) {
    if (hasFailed || post == null || lane == null) {
      return "its WATCH failed";
    }
    return shared.mode().equals(clientMode) ? null : "keys were watched before SELECT or HELLO";
  }

  boolean isLost() {
    return post != null
        && lane != null
        && (lane.view().state().epoch() != post.epoch()
            || lane.at(post.slot()) != post.link()
            || post.link().connectionsLost() != post.connectionsLost());
  }

  /** Only if there is no {@link #objection}. */
  Lane lane() {
    return Objects.requireNonNull(lane);
  }

  /** Only if there is no {@link #objection}. */
  int slot() {
    return Objects.requireNonNull(post).slot();
  }

  /** EXEC is on its way, and ends the watch at the server. */
  void spend() {
    post = null;
  }

  /** If the UNWATCH is lost, the lane's next borrower gets at worst a needless conflict. */
  void end() {
    if (post != null) {
      post.link().ask(UNWATCH, ReplyListener.NOBODY);
      post = null;
    }
    if (lane != null) {
      lanes.giveBack(lane);
      lane = null;
    }
  }
}
