package dev.ringway.edge.cache;

import static java.util.Objects.requireNonNull;

import dev.ringway.edge.http.Flow;
import dev.ringway.edge.http.Handler;
import dev.ringway.edge.http.Request;
import dev.ringway.edge.http.ResponseSink;
import io.netty.handler.codec.http.EmptyHttpHeaders;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpResponseStatus;
import org.jspecify.annotations.Nullable;

/** Sends a portion of a body to one client, at that client's pace. Confined to its loop. */
final class Delivery implements Flow {
  private final Request request;
  private final Handler origin;
  private final ResponseSink client;
  private final Content content;
  private final Audience audience;
  private final Runnable wake;

  /** Null for a body of one piece, which cannot be evicted under its reader. */
  private @Nullable Sent sent;

  private long position;
  private long to;
  private boolean paused;
  private boolean busy;
  private boolean asleep;
  private boolean done;

  Delivery(
      Request request, Handler origin, ResponseSink client, Content content, Audience audience) {
    this.request = request;
    this.origin = origin;
    this.client = client;
    this.content = content;
    this.audience = audience;
    wake = () -> request.loop().execute(this::wakeUp);
  }

  void start(HttpResponseStatus status, HttpHeaders headers, long length) {
    if (length > Content.PIECE_BYTES) {
      sent = new Sent(status, headers, length);
    }
    Portion portion = Portion.select(request, status, headers, length);
    position = portion.from();
    to = portion.to();
    audience.enter();
    busy = true;
    client.attach(this);
    client.head(portion.status(), headers);
    busy = false;
    send();
  }

  private void wakeUp() {
    asleep = false;
    send();
  }

  private void send() {
    if (busy) {
      return;
    }
    busy = true;
    // A body of one piece goes out at once, as a hit does, or each stalled client would keep one.
    while (!done && !asleep && (!paused || position == to || content.isAllOnTheHeap())) {
      take(position == to ? Content.Next.Gap.END : content.read(position, to, wake));
    }
    busy = false;
  }

  private void take(Content.Next next) {
    if (next instanceof Content.Next.Bytes more) {
      position += more.bytes().readableBytes();
      audience.reached(position);
      if (sent != null) {
        sent.add(more.bytes());
      }
      client.chunk(more.bytes());
    } else if (next == Content.Next.Gap.NOT_YET) {
      asleep = true;
    } else {
      cancel();
      if (next instanceof Content.Next.Broken broken) {
        client.abort(broken.failure());
      } else if (next == Content.Next.Gap.EVICTED) {
        requireNonNull(sent).fetchRest(request, origin, client, position, to);
      } else {
        client.end(EmptyHttpHeaders.INSTANCE);
      }
    }
  }

  @Override
  public void pause() {
    paused = true;
  }

  @Override
  public void resume() {
    paused = false;
    send();
  }

  @Override
  public void cancel() {
    if (!done) {
      done = true;
      content.forget(wake);
      audience.leave();
    }
  }
}
