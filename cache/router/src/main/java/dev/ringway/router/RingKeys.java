package dev.ringway.router;

import dev.ringway.pool.Destination;
import dev.ringway.pool.Lane;
import dev.ringway.pool.ReplyListener;
import dev.ringway.protocol.Message;
import dev.ringway.protocol.Output;
import dev.ringway.protocol.Protocol;
import dev.ringway.protocol.Reply;
import dev.ringway.protocol.Request;
import dev.ringway.protocol.Resp;
import dev.ringway.protocol.RespReader;
import dev.ringway.ring.change.Step;
import dev.ringway.ring.change.View;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A KEYS: the lists of all servers, less the markers and what a client could not reach. */
final class RingKeys {
  private final Call call;
  private final View view;
  private final Output keys = new Output();

  /** While keys move, one whose move was cut short is on two servers. */
  private final @Nullable Set<ByteBuffer> listed;

  private int count;
  private int unanswered;
  private @Nullable Message error;

  private RingKeys(Call call, View view, int servers) {
    this.call = call;
    this.view = view;
    unanswered = servers;
    listed = view.state().step() == Step.MOVE ? new HashSet<>() : null;
  }

  static void answer(Request request, Lane lane, IntFunction<Destination> servers, Call call) {
    int[] slots = lane.slotsOfAll();
    RingKeys all = new RingKeys(call, lane.view(), slots.length);
    for (int slot : slots) {
      servers.apply(slot).ask(request, all.new Listing(slot));
    }
  }

  private void add(int slot, Reply list) {
    RespReader reader = new RespReader(list);
    int before = keys.size();
    for (int left = reader.array(); left > 0; left--) {
      reader.nextBulk();
      if (Lane.serves(view, slot, list.bytes(), reader.offset(), reader.length())
          && isNew(list, reader)) {
        Resp.bulk(keys, list.bytes(), reader.offset(), reader.length());
        count++;
      }
    }
    call.hold(keys.size() - before);
  }

  private boolean isNew(Reply list, RespReader key) {
    return listed == null
        || listed.add(
            ByteBuffer.wrap(
                Arrays.copyOfRange(list.bytes(), key.offset(), key.offset() + key.length())));
  }

  private void listingEnded() {
    if (--unanswered == 0) {
      call.hold(-keys.size());
      call.answer(error != null ? error : this::writeKeys);
    }
  }

  private void writeKeys(Output out) {
    Resp.array(out, count);
    out.write(keys.bytes(), 0, keys.size());
  }

  private final class Listing implements ReplyListener {
    private final int slot;

    Listing(int slot) {
      this.slot = slot;
    }

    @Override
    public void replied(Reply list) {
      if (list.isError()) {
        error = Reply.ofResp(list);
      } else if (list.length() > Scatter.MAX_REPLY_BYTES - keys.size()) {
        error = out -> Protocol.RESP.writeReplyTooLarge(out, Scatter.MAX_REPLY_BYTES);
      } else if (!call.isAbandoned()) {
        add(slot, list);
      }
      listingEnded();
    }

    @Override
    public void failed(String reason) {
      error = out -> Protocol.RESP.writeError(out, reason);
      listingEnded();
    }
  }
}
