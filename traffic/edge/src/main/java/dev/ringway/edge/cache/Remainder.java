package dev.ringway.edge.cache;

import static io.netty.handler.codec.http.HttpHeaderNames.CONTENT_RANGE;
import static io.netty.handler.codec.http.HttpHeaderNames.IF_RANGE;
import static io.netty.handler.codec.http.HttpHeaderNames.RANGE;

import dev.ringway.edge.http.Failure;
import dev.ringway.edge.http.Flow;
import dev.ringway.edge.http.ForwardingSink;
import dev.ringway.edge.http.Handler;
import dev.ringway.edge.http.Request;
import dev.ringway.edge.http.ResponseSink;
import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.http.EmptyHttpHeaders;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;
import org.jspecify.annotations.Nullable;

/**
 * Finishes a response whose next piece was evicted while it was being sent, by asking the origin
 * for the rest. Only a strong validator proves that the two parts belong together.
 */
final class Remainder extends ForwardingSink {
  private static final Failure LOST =
      Failure.Kind.INTERNAL.because(
          "part of a cached body was evicted while it was sent, and the origin could not resume it");

  private final String validator;
  private final long from;
  private final long to;
  private Flow source = Flow.NONE;

  /** Where in the whole body the origin's next byte is. */
  private long position;

  private boolean over;

  private Remainder(ResponseSink client, String validator, long from, long to) {
    super(client);
    this.validator = validator;
    this.from = from;
    this.to = to;
  }

  static void fetch(
      Request request,
      Handler origin,
      ResponseSink client,
      @Nullable String validator,
      long from,
      long to) {
    if (validator == null) {
      client.abort(LOST);
      return;
    }
    HttpHeaders headers = request.headers().copy();
    Validation.removeConditions(headers);
    headers.set(IF_RANGE, validator).set(RANGE, "bytes=" + from + "-");
    origin.handle(request.as(HttpMethod.GET, headers), new Remainder(client, validator, from, to));
  }

  @Override
  public void attach(Flow flow) {
    source = flow;
    if (over) {
      flow.cancel();
    } else {
      next.attach(flow);
    }
  }

  @Override
  public void interim(HttpResponseStatus status, HttpHeaders headers) {}

  @Override
  public void head(HttpResponseStatus status, HttpHeaders headers) {
    boolean resumes =
        status.code() == 206 && headers.get(CONTENT_RANGE, "").startsWith("bytes " + from + "-");
    position = resumes ? from : 0;
    if (!(resumes || status.code() == 200)
        || !validator.equals(Preconditions.strongValidator(headers))) {
      abort(LOST);
    }
  }

  @Override
  public void chunk(ByteBuf bytes) {
    long start = Math.max(position, from);
    long end = Math.min(position + bytes.readableBytes(), to);
    long skipped = start - position;
    position += bytes.readableBytes();
    if (over || start >= end) {
      bytes.release();
      return;
    }
    next.chunk(bytes.skipBytes((int) skipped).readSlice((int) (end - start)));
    if (end == to) {
      end(EmptyHttpHeaders.INSTANCE);
    }
  }

  @Override
  public void end(HttpHeaders trailers) {
    if (position < (to == Portion.UNKNOWN ? from : to)) {
      abort(LOST);
    } else if (!over) {
      over = true;
      source.cancel();
      next.end(EmptyHttpHeaders.INSTANCE);
    }
  }

  @Override
  public void abort(Failure failure) {
    if (!over) {
      over = true;
      source.cancel();
      next.abort(failure);
    }
  }
}
