package dev.ringway.router;

import dev.ringway.pool.Lane;
import dev.ringway.pool.LinkMode;
import dev.ringway.pool.Marker;
import dev.ringway.pool.ReplyListener;
import dev.ringway.protocol.Protocol;
import dev.ringway.protocol.Reply;
import dev.ringway.protocol.RespRequest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A FLUSHALL, which goes on only if no database of any server has another ring's marker. The look
 * around leaves its connections in another database, so they are its own and are closed after it.
 */
final class FlushAll {
  private final RespRequest request;
  private final Switchboard<RespRequest> board;
  private final LinkMode mode;
  private final Call call;
  private final Lane lane;
  private int unanswered;
  private @Nullable String refusal;

  private FlushAll(
      RespRequest request, Switchboard<RespRequest> board, LinkMode mode, Call call, Lane lane) {
    this.request = request;
    this.board = board;
    this.mode = mode;
    this.call = call;
    this.lane = lane;
  }

  /** The request has bytes of its own. */
  static void begin(RespRequest request, Switchboard<RespRequest> board, LinkMode mode, Call call) {
    Lane lane = board.privateLanes().take(LinkMode.of(Protocol.RESP));
    if (lane == null) {
      call.failed(PrivateLanes.NONE_LEFT);
    } else {
      new FlushAll(request, board, mode, call, lane).lookAround();
    }
  }

  private void lookAround() {
    int[] slots = lane.slotsOfAll();
    int databases = board.service().databases();
    unanswered = slots.length * (databases - 1);
    for (int slot : slots) {
      for (int database = 1; database < databases; database++) {
        String number = Integer.toString(database);
        lane.at(slot)
            .sendTogether(
                List.of(RespRequest.of("SELECT", number), RespRequest.of("EXISTS", Marker.KEY)),
                new Look(number));
      }
    }
  }

  private void lookEnded() {
    if (--unanswered > 0) {
      return;
    }
    board.loop().afterReads(() -> board.privateLanes().discard(lane));
    if (refusal != null) {
      call.failed(refusal);
    } else {
      board.whenAdmitted(mode, request, call, dispatcher -> dispatcher.dispatch(request, call));
    }
  }

  private final class Look implements ReplyListener {
    private final String database;
    private int outcomes;
    private boolean isSelected;

    Look(String database) {
      this.database = database;
    }

    @Override
    public void replied(Reply reply) {
      if (outcomes == 0) {
        isSelected = !reply.isError();
      } else if (isSelected && !reply.isError() && reply.integer() > 0) {
        refusal = "database " + database + " of a server belongs to another pool; use FLUSHDB";
      }
      count();
    }

    @Override
    public void failed(String reason) {
      refusal = reason;
      count();
    }

    private void count() {
      if (++outcomes == 2) {
        lookEnded();
      }
    }
  }
}
