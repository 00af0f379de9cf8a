package dev.ringway.edge.proxy;

import dev.ringway.edge.http.Failure;
import dev.ringway.edge.http.Flow;
import dev.ringway.edge.http.ResponseSink;
import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes the response to a check, and reports its flaw once: null for a whole 2xx or 3xx. */
final class Probe implements ResponseSink {
  private @Nullable Consumer<@Nullable String> done;
  private Flow source = Flow.NONE;
  private int code;

  Probe(Consumer<@Nullable String> done) {
    this.done = done;
  }

  void giveUp(String cause) {
    if (done != null) {
      source.cancel();
      report(cause);
    }
  }

  @Override
  public void attach(Flow newSource) {
    source = newSource;
  }

  @Override
  public void interim(HttpResponseStatus status, HttpHeaders hints) {}

  @Override
  public void head(HttpResponseStatus status, HttpHeaders headers) {
    code = status.code();
  }

  @Override
  public void chunk(ByteBuf bytes) {
    bytes.release();
  }

  @Override
  public void end(HttpHeaders trailers) {
    report(code < 400 ? null : "it answered " + code);
  }

  @Override
  public void abort(Failure failure) {
    report(failure.detail());
  }

  private void report(@Nullable String flaw) {
    Consumer<@Nullable String> waiting = done;
    done = null;
    if (waiting != null) {
      waiting.accept(flaw);
    }
  }
}
