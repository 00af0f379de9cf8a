package dev.ringway.edge.cache;

import static io.netty.handler.codec.http.HttpHeaderNames.CONTENT_RANGE;
import static io.netty.handler.codec.http.HttpHeaderNames.IF_RANGE;
import static io.netty.handler.codec.http.HttpHeaderNames.RANGE;

import dev.ringway.edge.http.Failure;
import dev.ringway.edge.http.Handler;
import dev.ringway.edge.http.Request;
import dev.ringway.edge.http.ResponseSink;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;

/**
 * Finishes a response whose next piece was evicted while it was being sent, by asking the origin
 * for the rest. A strong validator proves that the two parts belong together; see {@link Repeat}
 * for a response without one.
 */
final class Remainder extends Slice {
  static final Failure LOST =
      Failure.Kind.INTERNAL.because(
          "part of a cached body was evicted while it was sent, and the origin could not resume it");

  private final String validator;

  Remainder(ResponseSink client, String validator, long from, long to) {
    super(client, from, to);
    this.validator = validator;
  }

  void fetch(Request request, Handler origin) {
    HttpHeaders headers = request.headers().copy();
    Validation.removeConditions(headers);
    headers.set(IF_RANGE, validator).set(RANGE, "bytes=" + from + "-");
    origin.handle(request.as(HttpMethod.GET, headers), this);
  }

  @Override
  public void head(HttpResponseStatus status, HttpHeaders headers) {
    String range = headers.get(CONTENT_RANGE, "");
    boolean resumes = status.code() == 206 && range.startsWith("bytes " + from + "-");
    position = resumes ? from : 0;
    if (resumes && to == Portion.UNKNOWN) {
      // A 206 may stop short of the end, which only the total shows.
      to = FieldLists.number(range.substring(range.indexOf('/') + 1), Portion.UNKNOWN - 1);
      resumes = to > from;
    }
    if (!(resumes || status.code() == 200)
        || !validator.equals(Preconditions.strongValidator(headers))) {
      abort(LOST);
    }
  }
}
