package dev.ringway.router;

import dev.ringway.pool.Destination;
import dev.ringway.pool.Lane;
import dev.ringway.pool.ReplyListener;
import dev.ringway.protocol.Decimals;
import dev.ringway.protocol.Output;
import dev.ringway.protocol.Reply;
import dev.ringway.protocol.Resp;
import dev.ringway.protocol.RespReader;
import dev.ringway.protocol.RespRequest;
import dev.ringway.ring.change.RingState;
import dev.ringway.ring.change.View;
import java.util.function.IntFunction;

/**
 * One page of a SCAN, which goes through the servers in turn. A cursor holds the epoch, the server
 * and that server's own cursor, since keys that move between two pages could be missed.
 */
final class RingScan implements ReplyListener {
  private static final int CURSOR_BITS = 40;
  private static final int SERVER_BITS = 12;
  private static final int EPOCH_BITS = 11;

  private final Call call;
  private final View view;
  private final int[] slots;
  private final int server;

  private RingScan(Call call, View view, int[] slots, int server) {
    this.call = call;
    this.view = view;
    this.slots = slots;
    this.server = server;
  }

  static void answer(RespRequest request, Lane lane, IntFunction<Destination> servers, Call call) {
    long cursor = cursorIn(request.bytes(), request.offset(1), request.length(1));
    RingState state = lane.view().state();
    int[] slots = lane.slotsOfAll();
    int server = (int) low(cursor >>> CURSOR_BITS, SERVER_BITS);
    if (state.change() != null || !state.fenced().isEmpty()) {
      call.answer(
          out ->
              out.writeLine(
                  "-TRYAGAIN the ring is changing; scan again from cursor 0 when that has ended"));
    } else if (cursor > 0
        && cursor >>> (CURSOR_BITS + SERVER_BITS) != low(state.epoch(), EPOCH_BITS)) {
      call.answer(
          out ->
              out.writeLine(
                  "-TRYAGAIN the ring has changed since this cursor; scan again from cursor 0"));
    } else if (cursor < 0 || server >= slots.length) {
      call.answer(out -> out.writeLine("-ERR invalid cursor"));
    } else {
      servers
          .apply(slots[server])
          .ask(
              out -> write(request, low(cursor, CURSOR_BITS), out),
              new RingScan(call, lane.view(), slots, server));
    }
  }

  private static void write(RespRequest request, long cursor, Output out) {
    Resp.array(out, request.arguments());
    Resp.bulk(out, "SCAN");
    Resp.bulk(out, Long.toString(cursor));
    request.writeBulks(2, request.arguments() - 2, out);
  }

  @Override
  public void replied(Reply page) {
    call.answer(page.isError() ? page : out -> rewrite(page, out));
  }

  /** Leaves out the marker, and keys that a client could not reach on this server. */
  private void rewrite(Reply page, Output out) {
    byte[] bytes = page.bytes();
    RespReader reader = new RespReader(page);
    reader.array();
    reader.nextBulk();
    long own = cursorIn(bytes, reader.offset(), reader.length());
    if (own != low(own, CURSOR_BITS)) {
      out.writeLine("-ERR a server's cursor is too large to pass on; scan the servers one by one");
      return;
    }
    Output keys = new Output();
    int count = 0;
    for (int left = reader.array(); left > 0; left--) {
      reader.nextBulk();
      if (Lane.serves(view, slots[server], bytes, reader.offset(), reader.length())) {
        Resp.bulk(keys, bytes, reader.offset(), reader.length());
        count++;
      }
    }
    Resp.array(out, 2);
    Resp.bulk(out, Long.toString(cursorAfter(own)));
    Resp.array(out, count);
    out.write(keys.bytes(), 0, keys.size());
  }

  private long cursorAfter(long own) {
    long next = own == 0 ? server + 1L : server;
    long epoch = low(view.state().epoch(), EPOCH_BITS);
    return next == slots.length ? 0 : (((epoch << SERVER_BITS) | next) << CURSOR_BITS) | own;
  }

  @Override
  public void failed(String reason) {
    call.failed(reason);
  }

  /** Returns a negative number for what is no cursor. */
  private static long cursorIn(byte[] bytes, int offset, int length) {
    try {
      return Decimals.parseUnsigned(bytes, offset, length);
    } catch (Decimals.NotANumber notANumber) {
      return -1;
    }
  }

  private static long low(long number, int bits) {
    return number & ((1L << bits) - 1);
  }
}
