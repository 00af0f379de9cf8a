package dev.ringway.edge.proxy;

import dev.ringway.balance.Backend;
import dev.ringway.edge.http.Failure;
import dev.ringway.edge.http.Flow;
import dev.ringway.edge.http.ForwardingSink;
import dev.ringway.edge.http.Request;
import dev.ringway.edge.http.ResponseSink;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One request's way through a group. It goes to another backend if it was never sent, or if it is
 * repeatable, nothing of a response has been passed on, and the group's budget allows.
 */
final class Balancer extends ForwardingSink implements Flow {
  /** Of a request that backends have seen. It may be what kills them. */
  private static final int MAX_RESENDS = 2;

  private static final int MAX_ATTEMPTS = 8;

  private final Group group;
  private final Pool pool;
  private final Request request;
  private final HttpHeaders headers;
  private final List<Backend<Server>> tried = new ArrayList<>(1);
  private @Nullable Backend<Server> backend;
  private Flow call = Flow.NONE;
  private long startNanos;
  private int attempts;
  private int resends;
  private boolean answered;
  private boolean paused;
  private boolean cancelled;
  private boolean excusesStatuses;

  Balancer(Group group, Pool pool, Request request, HttpHeaders headers, ResponseSink response) {
    super(response);
    this.group = group;
    this.pool = pool;
    this.request = request;
    this.headers = headers;
  }

  Balancer excusingStatuses() {
    excusesStatuses = true;
    return this;
  }

  void start() {
    group.retries().requested();
    next.attach(this);
    if (!cancelled) {
      tryNext(null);
    }
  }

  private void tryNext(@Nullable Failure last) {
    Backend<Server> chosen = group.choose(request, tried);
    if (chosen == null) {
      next.abort(last != null ? last : Failure.Kind.NO_BACKEND.because("all drain or are full"));
      return;
    }
    attempts++;
    backend = chosen;
    chosen.began();
    request.loop().addClientsWaiting(1);
    startNanos = System.nanoTime();
    Server server = chosen.target();
    server.tally.requests.increment();
    GroupSettings settings = group.settings();
    Request sent = request.with(settings.hostFor(server.origin, request.authority()), headers);
    new Call(pool, server.upstream, settings.timeouts(), sent, this).start();
  }

  @Override
  public void attach(Flow source) {
    call = source;
    if (paused) {
      source.pause();
    }
  }

  @Override
  public void head(HttpResponseStatus status, HttpHeaders response) {
    if (backend != null) {
      answered = true;
      request.loop().addClientsWaiting(-1);
      boolean isBusy = status.code() == 503 && response.contains(HttpHeaderNames.RETRY_AFTER);
      if (status.code() >= 502 && status.code() <= 504 && !excusesStatuses) {
        blame(backend, "it answered " + status.code(), isBusy);
      } else {
        backend.answered(System.nanoTime() - startNanos);
      }
      String cookie = group.settings().stickyCookie();
      if (cookie != null && !isBusy) {
        Sticky.pin(request, status, response, cookie, backend.id());
      }
    }
    next.head(status, response);
  }

  @Override
  public void end(HttpHeaders trailers) {
    leaveBackend();
    next.end(trailers);
  }

  @Override
  public void abort(Failure failure) {
    if (backend != null && isBackendsFault(failure)) {
      blame(backend, failure.detail(), /* isBusy= */ false);
    }
    if (backend != null) {
      tried.add(backend);
    }
    leaveBackend();
    // Once it may have been seen, a later attempt that is never sent does not undo that.
    Failure known =
        resends > 0 && failure.kind() == Failure.Kind.NEVER_SENT
            ? Failure.Kind.PERHAPS_SENT.because(failure.detail())
            : failure;
    if (mayTryAgain(failure)) {
      tryNext(known);
    } else {
      next.abort(known);
    }
  }

  private static void blame(Backend<Server> culprit, String cause, boolean isBusy) {
    if (isBusy) {
      culprit.putOff();
    } else {
      culprit.failed();
    }
    culprit.target().tally.failures.increment();
    culprit.setLastFailure(cause);
  }

  /** Streams and tunnels end in all manner of ways, so only a missing head counts. */
  private boolean isBackendsFault(Failure failure) {
    return !answered && failure.kind() != Failure.Kind.CLIENT;
  }

  private boolean mayTryAgain(Failure failure) {
    if (answered || cancelled || attempts >= MAX_ATTEMPTS) {
      return false;
    }
    return failure.kind() == Failure.Kind.NEVER_SENT
        || (failure.kind() == Failure.Kind.PERHAPS_SENT
            && Call.isRepeatable(request)
            && resends++ < MAX_RESENDS
            && group.retries().allowsRetry());
  }

  private void leaveBackend() {
    if (backend != null) {
      backend.ended();
      backend = null;
      request.loop().addClientsWaiting(answered ? 0 : -1);
    }
  }

  @Override
  public void pause() {
    paused = true;
    call.pause();
  }

  @Override
  public void resume() {
    paused = false;
    call.resume();
  }

  @Override
  public void cancel() {
    cancelled = true;
    leaveBackend();
    call.cancel();
  }
}
