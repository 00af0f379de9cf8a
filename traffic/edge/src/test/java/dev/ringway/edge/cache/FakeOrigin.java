package dev.ringway.edge.cache;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.edge.http.Failure;
import dev.ringway.edge.http.Flow;
import dev.ringway.edge.http.Handler;
import dev.ringway.edge.http.Request;
import dev.ringway.edge.http.ResponseSink;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.EmptyHttpHeaders;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.Queue;
import java.util.concurrent.LinkedBlockingQueue;

/** Holds each request until the test answers it. */
public final class FakeOrigin implements Handler {
  private final Queue<Call> calls = new LinkedBlockingQueue<>();

  @Override
  public void handle(Request request, ResponseSink response) {
    Call call = new Call(request, response);
    response.attach(call);
    calls.add(call);
  }

  public int waiting() {
    return calls.size();
  }

  public Call take() {
    assertThat(calls).as("requests at the origin").isNotEmpty();
    return calls.remove();
  }

  /** One request. */
  public static final class Call implements Flow {
    public final Request request;
    public volatile boolean cancelled;

    final ResponseSink response;
    volatile boolean paused;

    Call(Request request, ResponseSink response) {
      this.request = request;
      this.response = response;
    }

    public String header(String name) {
      return request.headers().get(name);
    }

    public void respond(int status, String body, String... headers) {
      head(status, String.join("|", headers), "Content-Length: " + body.length()).send(body).end();
    }

    Call head(int status, String... headers) {
      return step(() -> response.head(HttpResponseStatus.valueOf(status), Stage.headers(headers)));
    }

    Call send(String part) {
      ByteBuf bytes = Unpooled.copiedBuffer(part, ISO_8859_1);
      step(() -> response.chunk(bytes));
      assertThat(part.isEmpty() || bytes.refCnt() == 0).as("the chunk was released").isTrue();
      return this;
    }

    void end() {
      step(() -> response.end(EmptyHttpHeaders.INSTANCE));
    }

    void fail() {
      step(() -> response.abort(Failure.Kind.PERHAPS_SENT.because("planted")));
    }

    Call step(Runnable step) {
      Stage.run(request.loop(), step);
      return this;
    }

    @Override
    public void pause() {
      paused = true;
    }

    @Override
    public void resume() {
      paused = false;
    }

    @Override
    public void cancel() {
      cancelled = true;
    }
  }
}
