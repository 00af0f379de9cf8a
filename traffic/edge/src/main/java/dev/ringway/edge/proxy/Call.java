package dev.ringway.edge.proxy;

import dev.ringway.edge.http.Failure;
import dev.ringway.edge.http.Flow;
import dev.ringway.edge.http.Pages;
import dev.ringway.edge.http.Request;
import dev.ringway.edge.http.ResponseSink;
import dev.ringway.edge.wire.Hops;
import dev.ringway.edge.wire.Watch;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.EmptyHttpHeaders;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.util.ReferenceCountUtil;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One request to one server. The request's body is asked for only once there is a connection, so
 * after {@code NEVER_SENT} any request can go elsewhere.
 */
final class Call implements Flow {
  private final Pool pool;
  private final Upstream upstream;
  private final Timeouts timeouts;
  private final Request request;
  private final Holdback response;
  private @Nullable BackendConnection connection;
  private @Nullable RequestWriter writer;
  private boolean reused;
  private boolean heard;
  private boolean headSeen;
  private boolean keepsAlive;
  private boolean endsByClosing;
  private boolean isTunnel;
  private boolean isEventStream;
  private boolean paused;
  private boolean over;
  private int quietTicks;

  Call(Pool pool, Upstream upstream, Timeouts timeouts, Request request, ResponseSink response) {
    this.pool = pool;
    this.upstream = upstream;
    this.timeouts = timeouts;
    this.request = request;
    this.response = new Holdback(response);
  }

  /** Whether a server may be given the request twice, and its body is there to be given again. */
  static boolean isRepeatable(Request request) {
    HttpMethod method = request.method();
    boolean isSafe =
        method.equals(HttpMethod.GET)
            || method.equals(HttpMethod.HEAD)
            || method.equals(HttpMethod.OPTIONS);
    return isSafe && (request.body() == null || Hops.isWebSocket(request.headers()));
  }

  void start() {
    response.attach(this);
    if (over) {
      return;
    }
    BackendConnection idle = isConnect() ? null : pool.take(upstream, isRepeatable(request));
    reused = idle != null;
    if (idle == null) {
      dial();
    } else {
      connected(idle);
    }
  }

  private boolean isConnect() {
    return request.method().equals(HttpMethod.CONNECT);
  }

  private void dial() {
    pool.dial(
        upstream,
        timeouts.connect(),
        this::connected,
        cause -> fail(Failure.Kind.NEVER_SENT.because(cause)));
  }

  private void connected(BackendConnection ready) {
    if (over) {
      ready.release();
      return;
    }
    connection = ready;
    ready.carry(this, request.method().equals(HttpMethod.HEAD));
    writer = new RequestWriter(this, ready, request);
    if (isConnect()) {
      openTunnel(HttpResponseStatus.OK, new DefaultHttpHeaders());
    } else {
      writer.send();
    }
  }

  void heard() {
    heard = true;
    quietTicks = 0;
  }

  void spoke() {
    quietTicks = 0;
  }

  void received(HttpObject message, boolean complete) {
    if (message.decoderResult().isFailure()) {
      ReferenceCountUtil.release(message);
      broke("its response is malformed, or its head too large");
    } else if (message instanceof HttpResponse head) {
      receivedHead(head, complete);
    } else {
      response.chunk(((HttpContent) message).content());
      if (message instanceof LastHttpContent last) {
        if (!last.trailingHeaders().isEmpty()) {
          Hops.strip(last.trailingHeaders());
        }
        finish(last.trailingHeaders());
      }
    }
  }

  private void receivedHead(HttpResponse head, boolean complete) {
    HttpResponseStatus status = head.status();
    HttpHeaders headers = head.headers();
    String flaw = Responses.flawOf(head, request);
    if (flaw != null) {
      broke(flaw);
      return;
    }
    endsByClosing =
        !complete
            && !HttpUtil.isContentLengthSet(head)
            && !HttpUtil.isTransferEncodingChunked(head);
    keepsAlive =
        !endsByClosing
            && HttpUtil.isKeepAlive(head)
            && !Responses.spoilsConnection(request, status);
    Hops.strip(headers);
    if (status.code() == 101) {
      headers.remove(HttpHeaderNames.CONTENT_LENGTH);
      openTunnel(status, headers.set(HttpHeaderNames.UPGRADE, HttpHeaderValues.WEBSOCKET));
    } else if (status.code() >= 200) {
      headSeen = true;
      isEventStream = Responses.isEventStream(headers);
      if (!headers.contains(HttpHeaderNames.DATE)) {
        headers.set(HttpHeaderNames.DATE, Pages.now());
      }
      if (endsByClosing) {
        response.unframed();
      }
      response.head(status, headers);
      if (complete) {
        finish(EmptyHttpHeaders.INSTANCE);
      } else if (isEventStream) {
        response.letGo();
      }
    } else if (status.code() != 100) {
      response.interim(status, headers.remove(HttpHeaderNames.CONTENT_LENGTH));
    }
  }

  private void openTunnel(HttpResponseStatus status, HttpHeaders headers) {
    headSeen = true;
    isTunnel = true;
    endsByClosing = true;
    keepsAlive = false;
    Objects.requireNonNull(connection).becomeTunnel();
    response.head(status, headers);
    response.letGo();
    if (!over) {
      Objects.requireNonNull(writer).openTunnel();
    }
  }

  /**
   * @param orderly whether the server itself ended its output, and nothing of it was lost
   */
  void hungUp(boolean orderly) {
    if (headSeen && endsByClosing && orderly) {
      finish(EmptyHttpHeaders.INSTANCE);
    } else if (reused && !heard && isRepeatable(request)) {
      // It closed an idle connection just as the request left, which is no fault.
      reused = false;
      leave(false);
      dial();
    } else {
      broke(headSeen ? "it cut its response off" : "it hung up without a response");
    }
  }

  void tick(int stalledTicks, boolean isSending) {
    boolean isSent = writer != null && writer.isDone();
    quietTicks = paused || isSending || !(isSent || isTunnel) ? 0 : quietTicks + 1;
    Duration limit =
        isEventStream || (isTunnel && !isSent) ? timeouts.stream() : timeouts.response();
    if (Watch.exceeds(quietTicks, limit)) {
      fail(Failure.Kind.TIMED_OUT.because("it was silent for " + limit.toMillis() + " ms"));
    } else if (!paused && Watch.exceeds(stalledTicks, timeouts.response())) {
      fail(Failure.Kind.TIMED_OUT.because("it stopped reading the request"));
    } else {
      response.tick();
    }
  }

  void regulateUpload() {
    Objects.requireNonNull(writer).regulate();
  }

  boolean isPaused() {
    return paused;
  }

  boolean isOver() {
    return over;
  }

  @Override
  public void pause() {
    paused = true;
  }

  @Override
  public void resume() {
    paused = false;
    if (connection != null) {
      connection.pump();
    }
  }

  @Override
  public void cancel() {
    if (!over) {
      over = true;
      leave(false);
      response.discard();
    }
  }

  private void finish(HttpHeaders trailers) {
    if (!over) {
      over = true;
      leave(keepsAlive && Objects.requireNonNull(writer).isDone());
      response.end(trailers);
    }
  }

  private void broke(String cause) {
    fail(Failure.Kind.PERHAPS_SENT.because(cause));
  }

  void fail(Failure failure) {
    if (!over) {
      over = true;
      leave(false);
      response.abort(failure);
    }
  }

  private void leave(boolean reusable) {
    BackendConnection left = connection;
    connection = null;
    if (left != null) {
      Objects.requireNonNull(writer).stop();
      if (reusable) {
        left.release();
      } else {
        left.close();
      }
    }
  }
}
