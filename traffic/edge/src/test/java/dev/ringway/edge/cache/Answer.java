package dev.ringway.edge.cache;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ringway.edge.http.Failure;
import dev.ringway.edge.http.Flow;
import dev.ringway.edge.http.ResponseSink;
import dev.ringway.transport.Loop;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A client's side of one request. It fails a handler that breaks the order of a response. */
public final class Answer implements ResponseSink {
  final List<Integer> interims = new CopyOnWriteArrayList<>();
  Loop loop;
  volatile boolean cameReady;

  private final ByteArrayOutputStream body = new ByteArrayOutputStream();
  private Flow source = Flow.NONE;
  private boolean paused;
  private boolean gone;
  private volatile int status;
  private volatile HttpHeaders headers;
  private volatile int ends;
  private volatile Failure failure;

  /** One that reads nothing until {@link #read}. */
  public static Answer stalled() {
    Answer answer = new Answer();
    answer.paused = true;
    return answer;
  }

  public Answer read() {
    Stage.run(
        loop,
        () -> {
          paused = false;
          source.resume();
        });
    return this;
  }

  public void hangUp() {
    Stage.run(
        loop,
        () -> {
          gone = true;
          source.cancel();
        });
  }

  public Answer awaitHead() {
    await().pollInSameThread().pollInterval(Duration.ofMillis(1)).until(() -> status != 0);
    return this;
  }

  public Answer awaitEnd() {
    await().pollInSameThread().pollInterval(Duration.ofMillis(1)).until(() -> ends > 0);
    return this;
  }

  public int status() {
    return status;
  }

  /** All its lines, joined; null if there is none. */
  public String header(String name) {
    return headers.contains(name) ? String.join(", ", headers.getAll(name)) : null;
  }

  public String soFar() {
    return body.toString(ISO_8859_1);
  }

  /** Of a response that has ended well. */
  public String body() {
    assertThat(failure).isNull();
    assertThat(ends).as("ends").isEqualTo(1);
    return soFar();
  }

  public boolean isAborted() {
    return failure != null && ends == 1;
  }

  @Override
  public void attach(Flow flow) {
    source = flow;
    if (gone) {
      flow.cancel();
    } else if (paused) {
      flow.pause();
    }
  }

  @Override
  public void interim(HttpResponseStatus interim, HttpHeaders ignored) {
    interims.add(interim.code());
  }

  @Override
  public void head(HttpResponseStatus given, HttpHeaders fields) {
    headers = fields;
    status = status == 0 ? given.code() : -1;
  }

  @Override
  public void ready(ByteBuf message, int headBytes) {
    cameReady = true;
    ResponseSink.super.ready(message, headBytes);
  }

  @Override
  public void chunk(ByteBuf bytes) {
    body.writeBytes(ByteBufUtil.getBytes(bytes));
    bytes.release();
  }

  @Override
  public synchronized void end(HttpHeaders trailers) {
    ends++;
  }

  @Override
  public synchronized void abort(Failure cause) {
    failure = cause;
    ends++;
  }
}
