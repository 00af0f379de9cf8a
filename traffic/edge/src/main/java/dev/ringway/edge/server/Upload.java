package dev.ringway.edge.server;

import dev.ringway.edge.http.Body;
import dev.ringway.edge.http.BodySink;
import dev.ringway.edge.http.Failure;
import dev.ringway.edge.http.Flow;
import dev.ringway.edge.wire.Watch;
import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.http.HttpHeaders;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The body of a client's request. Its connection feeds it while {@link #isWanted}. */
final class Upload implements Body, Flow {
  private static final int PROGRESS_BYTES = 1024;

  private final Runnable asked;
  private final Runnable wanted;
  private @Nullable BodySink sink;
  private @Nullable Failure failure;
  private boolean taken;
  private boolean paused;
  private boolean whole;
  private int recentBytes;
  private int slowTicks;

  /**
   * @param asked runs when a handler asks for the body
   * @param wanted runs whenever {@link #isWanted} may have become true
   */
  Upload(Runnable asked, Runnable wanted) {
    this.asked = asked;
    this.wanted = wanted;
  }

  @Override
  public void sendTo(BodySink taker) {
    if (taken) {
      throw new IllegalStateException("a request's body was asked for twice");
    }
    taken = true;
    if (failure != null) {
      taker.abort(failure);
      return;
    }
    sink = taker;
    asked.run();
    taker.attach(this);
    wanted.run();
  }

  @Override
  public void pause() {
    paused = true;
  }

  @Override
  public void resume() {
    if (paused) {
      paused = false;
      wanted.run();
    }
  }

  @Override
  public void cancel() {
    sink = null;
  }

  boolean isWanted() {
    return sink != null && !paused;
  }

  boolean isWhole() {
    return whole;
  }

  void chunk(ByteBuf bytes) {
    recentBytes += bytes.readableBytes();
    if (recentBytes >= PROGRESS_BYTES) {
      recentBytes = 0;
      slowTicks = 0;
    }
    if (sink == null || !bytes.isReadable()) {
      bytes.release();
    } else {
      sink.chunk(bytes);
    }
  }

  void end(HttpHeaders trailers) {
    whole = true;
    BodySink last = sink;
    sink = null;
    if (last != null) {
      last.end(trailers);
    }
  }

  void abort(String cause) {
    if (!whole && failure == null) {
      failure = Failure.Kind.CLIENT.because(cause);
      BodySink last = sink;
      sink = null;
      if (last != null) {
        last.abort(failure);
      }
    }
  }

  /** Call it on each tick. Only the time in which the body is wanted counts. */
  boolean isTooSlow(Duration limit) {
    return isWanted() && Watch.exceeds(++slowTicks, limit);
  }
}
