package dev.ringway.edge.server;

import dev.ringway.edge.http.Failure;
import dev.ringway.edge.http.Flow;
import dev.ringway.edge.http.Pages;
import dev.ringway.edge.http.Request;
import dev.ringway.edge.http.ResponseSink;
import dev.ringway.edge.wire.Faults;
import dev.ringway.edge.wire.Hops;
import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.http.EmptyHttpHeaders;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One request of a client and its response, whichever version of HTTP frames them. It is the last
 * line of defence: a body that is not as long as its head says is never ended as if it were whole.
 */
abstract class Exchange implements ResponseSink {
  final Client client;
  final HttpMethod method;
  @Nullable Upload upload;

  private final AccessLog.@Nullable Entry entry;
  private Flow source = Flow.NONE;
  private boolean paused;
  private boolean headSent;
  private boolean bodiless;
  private boolean over;
  private long bytesOwed = -1;

  Exchange(Client client, HttpMethod method, String target, String version) {
    this.client = client;
    this.method = method;
    AccessLog log = client.server().service().log();
    entry = log == null ? null : log.begin(client.peer(), method, target, version);
    client.server().countRequest();
  }

  abstract boolean isWritable();

  abstract void writeInterim(HttpResponseStatus status, HttpHeaders headers);

  abstract void writeHead(HttpResponseStatus status, HttpHeaders headers, boolean hasBody);

  abstract void writeChunk(ByteBuf bytes);

  abstract void writeEnd(HttpHeaders trailers);

  /** Shows the client that the response is not whole. */
  abstract void cutOff();

  /** Whether the client waits for a 100 before it sends its body. The edge sends that itself. */
  static boolean takeExpectation(HttpHeaders headers) {
    boolean waits = headers.contains(HttpHeaderNames.EXPECT, HttpHeaderValues.CONTINUE, true);
    if (waits) {
      headers.remove(HttpHeaderNames.EXPECT);
    }
    return waits;
  }

  /** Call it when the body is asked for. */
  final void invite(boolean awaitsContinue) {
    if (awaitsContinue && !over && !headSent) {
      writeInterim(HttpResponseStatus.CONTINUE, EmptyHttpHeaders.INSTANCE);
    }
  }

  final void start(Request request) {
    if (entry != null) {
      entry.describe(request);
    }
    try {
      client.server().service().handler().handle(request, this);
    } catch (RuntimeException bug) {
      Faults.logIfBug(bug);
      giveUp(Failure.Kind.INTERNAL.status(), Failure.Kind.INTERNAL.explanation());
    }
  }

  final void refuse(Refusal refusal) {
    giveUp(refusal.status(), Objects.requireNonNull(refusal.getMessage()));
  }

  /** Ends the exchange from this side, with an error page if it is not too late for one. */
  final void giveUp(HttpResponseStatus status, String explanation) {
    Flow abandoned = source;
    source = Flow.NONE;
    endWith(status, explanation);
    abandoned.cancel();
  }

  private void endWith(HttpResponseStatus status, String explanation) {
    if (!headSent) {
      Pages.send(this, status, explanation);
    } else if (!over) {
      finish(false);
      cutOff();
    }
  }

  /** The client is gone. */
  final void abandon() {
    if (!over) {
      Flow abandoned = source;
      finish(false);
      abandoned.cancel();
    }
  }

  final boolean isOver() {
    return over;
  }

  /** Call it when {@link #isWritable} may have changed. */
  final void regulate() {
    if (!over && paused == isWritable()) {
      paused = !paused;
      if (paused) {
        source.pause();
      } else {
        source.resume();
      }
    }
  }

  @Override
  public final void attach(Flow newSource) {
    if (over) {
      newSource.cancel();
      return;
    }
    source = newSource;
    if (paused) {
      newSource.pause();
    }
  }

  @Override
  public final void interim(HttpResponseStatus status, HttpHeaders headers) {
    if (!over && !headSent && isWritable()) {
      writeInterim(status, headers);
    }
  }

  @Override
  public final void head(HttpResponseStatus status, HttpHeaders headers) {
    if (over) {
      return;
    }
    if (status.code() == 204) {
      headers.remove(HttpHeaderNames.CONTENT_LENGTH);
    }
    bodiless = method.equals(HttpMethod.HEAD) || Hops.forbidsBody(status);
    bytesOwed = bodiless ? -1 : Hops.lengthOf(headers);
    headSent = true;
    if (entry != null) {
      entry.answered(status.code(), headers);
    }
    writeHead(status, headers, !bodiless);
  }

  @Override
  public final void chunk(ByteBuf bytes) {
    int length = bytes.readableBytes();
    if (over || bodiless || length == 0) {
      bytes.release();
    } else if (bytesOwed >= 0 && length > bytesOwed) {
      bytes.release();
      giveUp(HttpResponseStatus.BAD_GATEWAY, "the body is longer than its head says");
    } else {
      bytesOwed -= bytesOwed < 0 ? 0 : length;
      if (entry != null) {
        entry.sent(length);
      }
      writeChunk(bytes);
      regulate();
    }
  }

  @Override
  public final void end(HttpHeaders trailers) {
    if (bytesOwed > 0) {
      endWith(HttpResponseStatus.BAD_GATEWAY, "the body is shorter than its head says");
    } else if (!over) {
      finish(true);
      writeEnd(trailers);
    }
  }

  @Override
  public final void abort(Failure failure) {
    endWith(failure.kind().status(), failure.kind().explanation());
  }

  /** Accounts for a ready response that goes out as it is. */
  final void finishReady(ByteBuf message, int headBytes) {
    headSent = true;
    if (entry != null) {
      entry.answered(message, headBytes);
    }
    finish(true);
  }

  private void finish(boolean whole) {
    over = true;
    source = Flow.NONE;
    if (entry != null) {
      entry.write(whole);
    }
    if (upload != null) {
      upload.abort("the exchange ended before the request's body");
    }
  }
}
