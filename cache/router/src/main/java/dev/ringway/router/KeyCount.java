package dev.ringway.router;

import dev.ringway.pool.Destination;
import dev.ringway.pool.Lane;
import dev.ringway.pool.Marker;
import dev.ringway.pool.ReplyListener;
import dev.ringway.protocol.Reply;
import dev.ringway.protocol.Resp;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A DBSIZE: the sum over all servers, less their markers. */
final class KeyCount {
  private final Call call;
  private int unanswered;
  private long sum;
  private @Nullable String error;

  private KeyCount(Call call) {
    this.call = call;
  }

  static void answer(Lane lane, IntFunction<Destination> servers, Call call) {
    KeyCount count = new KeyCount(call);
    int[] slots = lane.slotsOfAll();
    boolean hasMarkers = lane.view().state().isStored();
    count.unanswered = hasMarkers ? 2 * slots.length : slots.length;
    for (int slot : slots) {
      if (hasMarkers) {
        servers.apply(slot).ask(out -> Resp.command(out, "EXISTS", Marker.KEY), count.new Term(-1));
      }
      servers.apply(slot).ask(out -> Resp.command(out, "DBSIZE"), count.new Term(1));
    }
  }

  private void termEnded() {
    if (--unanswered == 0) {
      String line = error;
      call.answer(
          line != null ? out -> out.writeLine(line) : out -> Resp.integer(out, Math.max(0, sum)));
    }
  }

  private final class Term implements ReplyListener {
    private final int sign;

    Term(int sign) {
      this.sign = sign;
    }

    @Override
    public void replied(Reply reply) {
      if (reply.isError()) {
        error = reply.toString();
      } else {
        sum += sign * reply.integer();
      }
      termEnded();
    }

    @Override
    public void failed(String reason) {
      error = "-ERR " + reason;
      termEnded();
    }
  }
}
