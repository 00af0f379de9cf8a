package dev.ringway.edge.server;

import dev.ringway.edge.wire.Hops;
import dev.ringway.edge.wire.Watch;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.handler.codec.http.EmptyHttpHeaders;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http2.Http2Error;
import io.netty.handler.codec.http2.Http2Exception;
import io.netty.handler.codec.http2.Http2Headers;
import io.netty.handler.codec.http2.Http2Stream;
import org.jspecify.annotations.Nullable;

/** An exchange on one HTTP/2 stream. The client's window opens as its body is passed on. */
@SuppressWarnings("FutureReturnValueIgnored") // a failed write ends the stream
final class Http2Exchange extends Exchange {
  /** A piece that has left shows that the client still reads. */
  private static final int PIECE_BYTES = 64 << 10;

  final Http2Head head;

  private final Http2Server server;
  private final Http2Streams streams;
  private final Http2Stream stream;
  private final ChannelHandlerContext context;
  private @Nullable ByteBuf held;
  private boolean inputEnded;
  private boolean closed;
  private long unsentBytes;
  private int stalledTicks;

  Http2Exchange(
      Http2Server server, Http2Streams streams, Http2Stream stream, Client client, Http2Head head) {
    super(client, head.method, head.target, "HTTP/2");
    this.server = server;
    this.streams = streams;
    this.stream = stream;
    this.head = head;
    context = server.context();
  }

  void begin(boolean complete) {
    inputEnded = complete;
    boolean awaitsContinue = takeExpectation(head.headers);
    Hops.strip(head.headers);
    if (!complete) {
      upload = new Upload(() -> invite(awaitsContinue), this::passOnHeld);
    }
    try {
      start(client.request(method, head.target, head.host, head.headers, upload));
    } catch (Refusal refusal) {
      refuse(refusal);
    }
  }

  /** Returns how many of the bytes are done with. The buffer stays the caller's. */
  int received(ByteBuf data) {
    int length = data.readableBytes();
    if (upload == null || isOver()) {
      return length;
    }
    if (held == null && upload.isWanted()) {
      upload.chunk(data.retainedSlice());
      return length;
    }
    held = (held == null ? context.alloc().buffer(length) : held).writeBytes(data.slice());
    return 0;
  }

  void inputEnded() {
    inputEnded = true;
    passOnHeld();
  }

  private void passOnHeld() {
    if (upload == null || !upload.isWanted()) {
      return;
    }
    ByteBuf bytes = held;
    held = null;
    if (bytes != null) {
      reopenWindow(bytes.readableBytes());
      upload.chunk(bytes);
    }
    if (inputEnded) {
      upload.end(EmptyHttpHeaders.INSTANCE);
    }
  }

  private void reopenWindow(int bytes) {
    try {
      server.decoder().flowController().consumeBytes(stream, bytes);
      server.flushSoon();
    } catch (Http2Exception broken) {
      server.onError(context, /* outbound= */ false, broken);
    }
  }

  @Override
  boolean isWritable() {
    return server.encoder().flowController().isWritable(stream);
  }

  @Override
  void writeInterim(HttpResponseStatus status, HttpHeaders headers) {
    writeHeaders(Http2Head.of(headers).status(status.codeAsText()), false);
  }

  @Override
  void writeHead(HttpResponseStatus status, HttpHeaders headers, boolean hasBody) {
    writeInterim(status, headers);
  }

  private void writeHeaders(Http2Headers headers, boolean last) {
    server.encoder().writeHeaders(context, stream.id(), headers, 0, last, promise(1));
  }

  @Override
  void writeChunk(ByteBuf bytes) {
    while (bytes.readableBytes() > PIECE_BYTES) {
      writeData(bytes.readRetainedSlice(PIECE_BYTES), false);
    }
    writeData(bytes, false);
  }

  /** Netty joins data that waits together, so the end costs no frame of its own. */
  private void writeData(ByteBuf bytes, boolean last) {
    ChannelPromise sent = promise(bytes.readableBytes() + 1);
    server.encoder().writeData(context, stream.id(), bytes, 0, last, sent);
  }

  private ChannelPromise promise(int bytes) {
    countUnsent(bytes);
    server.flushSoon();
    return context.newPromise().addListener(sent -> countUnsent(-bytes));
  }

  private void countUnsent(int change) {
    unsentBytes += change;
    streams.countUnsent(change);
    stalledTicks = change < 0 ? 0 : stalledTicks;
  }

  @Override
  void writeEnd(HttpHeaders trailers) {
    if (trailers.isEmpty()) {
      writeData(Unpooled.EMPTY_BUFFER, true);
    } else {
      writeHeaders(Http2Head.of(trailers), true);
    }
  }

  @Override
  void cutOff() {
    reset(Http2Error.INTERNAL_ERROR);
  }

  private void reset(Http2Error why) {
    server.resetStream(context, stream.id(), why.code(), context.newPromise());
    server.flushSoon();
  }

  void tick() {
    if (closed) {
      return;
    }
    ClientLimits limits = client.limits();
    stalledTicks = unsentBytes > 0 ? stalledTicks + 1 : 0;
    if (Watch.exceeds(stalledTicks, limits.stall())) {
      abandon();
      if (stream.isResetSent()) {
        // It does not even take the reset.
        context.close();
      }
      stalledTicks = 0;
      reset(Http2Error.CANCEL);
    } else if (isOver() && unsentBytes == 0) {
      // The client is still sending a body that nobody wants.
      reset(Http2Error.NO_ERROR);
    } else if (upload != null && upload.isTooSlow(limits.stall())) {
      giveUp(HttpResponseStatus.REQUEST_TIMEOUT, "the body came too slowly");
    }
  }

  void closed() {
    closed = true;
    if (held != null) {
      held.release();
      held = null;
    }
    abandon();
  }
}
