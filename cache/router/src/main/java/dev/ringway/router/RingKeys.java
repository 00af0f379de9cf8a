package dev.ringway.router;

import dev.ringway.pool.Destination;
import dev.ringway.pool.Lane;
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
  private final Canvass canvass = new Canvass(this::writeKeys, this::end);

  /** While keys move, one whose move was cut short is on two servers. */
  private final @Nullable Set<ByteBuffer> listed;

  private int count;

  private RingKeys(Call call, View view) {
    this.call = call;
    this.view = view;
    listed = view.state().step() == Step.MOVE ? new HashSet<>() : null;
  }

  static void answer(Request request, Lane lane, IntFunction<Destination> servers, Call call) {
    RingKeys all = new RingKeys(call, lane.view());
    for (int slot : lane.slotsOfAll()) {
      servers.apply(slot).ask(request, all.canvass.expect(list -> all.take(slot, list)));
    }
    all.canvass.allAreAsked();
  }

  private void take(int slot, Reply list) {
    if (list.length() > Scatter.MAX_REPLY_BYTES - keys.size()) {
      canvass.fail(out -> Protocol.RESP.writeReplyTooLarge(out, Scatter.MAX_REPLY_BYTES));
    } else if (!call.isAbandoned()) {
      add(slot, list);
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

  private void end(Message answer) {
    call.hold(-keys.size());
    call.answer(answer);
  }

  private void writeKeys(Output out) {
    Resp.array(out, count);
    out.write(keys.bytes(), 0, keys.size());
  }
}
