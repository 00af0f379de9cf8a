package dev.ringway.edge.cache;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.ringway.edge.http.Failure;
import dev.ringway.edge.http.Flow;
import dev.ringway.edge.http.Handler;
import dev.ringway.edge.http.Request;
import dev.ringway.edge.http.ResponseSink;
import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.http.EmptyHttpHeaders;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** A request that the edge makes for itself, and the start of its answer. */
final class Errand implements ResponseSink {
  /**
   * How it ended.
   *
   * @param status 0 if the response is missing or broken; the text then says why
   */
  record Result(int status, HttpHeaders headers, String text) {}

  private final CompletableFuture<Result> result = new CompletableFuture<>();
  private final StringBuilder text = new StringBuilder();
  private final int keptBytes;
  private Flow source = Flow.NONE;
  private HttpHeaders headers = EmptyHttpHeaders.INSTANCE;
  private int status;

  private Errand(int keptBytes) {
    this.keptBytes = keptBytes;
  }

  /** Call it on the request's loop, where it also completes. */
  static CompletableFuture<Result> run(
      Handler handler, Request request, int keptBytes, Duration timeout) {
    Errand errand = new Errand(keptBytes);
    handler.handle(request, errand);
    if (!errand.result.isDone()) {
      request.loop().after(timeout, () -> errand.giveUp(timeout));
    }
    return errand.result;
  }

  private void giveUp(Duration timeout) {
    source.cancel();
    abort(Failure.Kind.TIMED_OUT.because("no whole answer in " + timeout.toSeconds() + " s"));
  }

  @Override
  public void attach(Flow flow) {
    source = flow;
    if (result.isDone()) {
      flow.cancel();
    }
  }

  @Override
  public void interim(HttpResponseStatus status, HttpHeaders headers) {}

  @Override
  public void head(HttpResponseStatus status, HttpHeaders headers) {
    this.status = status.code();
    this.headers = headers;
  }

  @Override
  public void chunk(ByteBuf bytes) {
    text.append(
        bytes.readCharSequence(
            Math.min(bytes.readableBytes(), keptBytes - text.length()), ISO_8859_1));
    bytes.release();
  }

  @Override
  public void end(HttpHeaders trailers) {
    complete(new Result(status, headers, text.toString()));
  }

  @Override
  public void abort(Failure failure) {
    complete(new Result(0, EmptyHttpHeaders.INSTANCE, failure.detail()));
  }

  private void complete(Result outcome) {
    source = Flow.NONE; // The timer keeps this object.
    result.complete(outcome);
  }
}
