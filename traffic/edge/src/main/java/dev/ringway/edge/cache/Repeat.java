package dev.ringway.edge.cache;

import static io.netty.handler.codec.http.HttpHeaderNames.IF_RANGE;
import static io.netty.handler.codec.http.HttpHeaderNames.RANGE;

import dev.ringway.edge.http.Handler;
import dev.ringway.edge.http.Request;
import dev.ringway.edge.http.ResponseSink;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Like {@link Remainder}, for a response without a strong validator. The whole body is fetched
 * again. If it has the bytes that the client already got, the client ends up with exactly this
 * second body.
 */
final class Repeat extends Slice {
  private final Sent sent;
  private final CRC32C checksum = new CRC32C();

  /** Kept until the end, or a client would take the start of a longer body for the whole. */
  private byte @Nullable [] lastByte;

  Repeat(ResponseSink client, Sent sent, long from, long to) {
    super(client, from, to);
    this.sent = sent;
  }

  void fetch(Request request, Handler origin) {
    HttpHeaders headers = request.headers().copy();
    Validation.removeConditions(headers.remove(RANGE).remove(IF_RANGE));
    origin.handle(request.as(HttpMethod.GET, headers), this);
  }

  @Override
  public void head(HttpResponseStatus status, HttpHeaders headers) {
    if (!sent.hasHead(status, headers)) {
      abort(Remainder.LOST);
    }
  }

  @Override
  public void chunk(ByteBuf bytes) {
    long end = position + bytes.readableBytes();
    long firstKnown = Math.max(position, from - sent.count());
    long known = Math.min(end, from) - firstKnown;
    if (known > 0) {
      checksum.update(
          bytes.nioBuffer(bytes.readerIndex() + (int) (firstKnown - position), (int) known));
    }
    boolean tooLong = end > sent.length || (lastByte != null && bytes.isReadable());
    if (tooLong || (end >= from && !sent.hasChecksumOf(checksum))) {
      abort(Remainder.LOST);
    } else if (end == sent.length) {
      lastByte = ByteBufUtil.getBytes(bytes, bytes.writerIndex() - 1, 1);
      bytes.writerIndex(bytes.writerIndex() - 1);
    }
    super.chunk(bytes);
  }

  @Override
  public void end(HttpHeaders trailers) {
    if (lastByte != null) {
      super.chunk(Unpooled.wrappedBuffer(lastByte));
    }
    super.end(trailers);
  }
}
