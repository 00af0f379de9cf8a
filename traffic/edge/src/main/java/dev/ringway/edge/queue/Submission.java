package dev.ringway.edge.queue;

import dev.ringway.edge.http.Body;
import dev.ringway.edge.http.BodySink;
import dev.ringway.edge.http.Failure;
import dev.ringway.edge.http.Flow;
import dev.ringway.edge.http.Pages;
import dev.ringway.edge.http.Request;
import dev.ringway.edge.http.ResponseSink;
import dev.ringway.edge.wire.Hops;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.handler.codec.http.EmptyHttpHeaders;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.io.ByteArrayOutputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Semaphore;
import java.util.function.Function;

/**
 * One POST, from its head to its 202. Only a whole body is queued.
 *
 * <p>It takes from the route's memory as bytes arrive, so that a client cannot hold more than it
 * has sent, and gives all back once the broker has answered. Confined to the request's loop.
 */
final class Submission implements BodySink {
  /** Stands for the head, and bounds the number of requests without a body. */
  private static final int OVERHEAD_BYTES = 4096;

  private final Request request;
  private final ResponseSink response;
  private final QueueSettings settings;
  private final Semaphore memory;
  private final Function<RequestQueue.Posted, CompletionStage<String>> queue;
  private ByteArrayOutputStream body = new ByteArrayOutputStream();
  private Flow upload = Flow.NONE;
  private int heldBytes;
  private boolean isReading = true;

  /** The queue yields the URL of the result. */
  Submission(
      Request request,
      ResponseSink response,
      QueueSettings settings,
      Semaphore memory,
      Function<RequestQueue.Posted, CompletionStage<String>> queue) {
    this.request = request;
    this.response = response;
    this.settings = settings;
    this.memory = memory;
    this.queue = queue;
  }

  void start() {
    Body source = request.body();
    if (fits(Hops.lengthOf(request.headers())) && hold(OVERHEAD_BYTES)) {
      if (source == null) {
        end(EmptyHttpHeaders.INSTANCE);
      } else {
        source.sendTo(this);
      }
    }
  }

  @Override
  public void attach(Flow source) {
    upload = source;
    if (!isReading) {
      source.cancel();
    }
  }

  @Override
  public void chunk(ByteBuf bytes) {
    int length = bytes.readableBytes();
    if (isReading && fits((long) body.size() + length) && hold(length)) {
      body.writeBytes(ByteBufUtil.getBytes(bytes));
    }
    bytes.release();
  }

  @Override
  public void end(HttpHeaders trailers) {
    if (!isReading) {
      return;
    }
    RequestQueue.Posted posted =
        new RequestQueue.Posted(
            request.authority(),
            request.target(),
            request.caller().client(),
            passedHeaders(),
            body.toByteArray());
    stopReading();
    int held = heldBytes;
    Answers.submission(
        request.loop(),
        response,
        queue.apply(posted).whenComplete((url, failure) -> memory.release(held)));
  }

  @Override
  public void abort(Failure failure) {
    if (isReading) {
      giveUp();
      response.abort(failure);
    }
  }

  private boolean fits(long bodyBytes) {
    if (bodyBytes <= settings.maxBodyBytes()) {
      return true;
    }
    giveUp();
    Pages.send(
        response,
        HttpResponseStatus.REQUEST_ENTITY_TOO_LARGE,
        "this route takes a body of up to %d bytes".formatted(settings.maxBodyBytes()));
    return false;
  }

  private boolean hold(int bytes) {
    if (memory.tryAcquire(bytes)) {
      heldBytes += bytes;
      return true;
    }
    giveUp();
    Answers.unavailable(response, "too many requests wait to be queued");
    return false;
  }

  private void giveUp() {
    if (isReading) {
      stopReading();
      upload.cancel();
      memory.release(heldBytes);
    }
  }

  private void stopReading() {
    isReading = false;
    body = new ByteArrayOutputStream(0);
  }

  private Map<String, String> passedHeaders() {
    Map<String, String> passed = new LinkedHashMap<>();
    for (String name : settings.headers()) {
      List<String> values = request.headers().getAll(name);
      if (!values.isEmpty()) {
        passed.put(name, String.join(name.equals("cookie") ? "; " : ", ", values));
      }
    }
    return passed;
  }
}
