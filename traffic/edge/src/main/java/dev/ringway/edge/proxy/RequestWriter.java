package dev.ringway.edge.proxy;

import dev.ringway.edge.http.BodySink;
import dev.ringway.edge.http.Failure;
import dev.ringway.edge.http.Flow;
import dev.ringway.edge.http.Heads;
import dev.ringway.edge.http.Request;
import dev.ringway.edge.wire.Hops;
import dev.ringway.edge.wire.Output;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import java.util.Objects;
import java.util.Set;

/** Sends one request to a backend, in framing that is always the edge's own. */
final class RequestWriter implements BodySink {
  static final Set<HttpMethod> EXPECT_BODY =
      Set.of(HttpMethod.POST, HttpMethod.PUT, HttpMethod.PATCH);

  private final Call call;
  private final BackendConnection connection;
  private final Output output;
  private final Request request;
  private Flow source = Flow.NONE;
  private boolean isTunnel;
  private boolean chunked;
  private long bytesOwed = -1;
  private boolean paused;
  private boolean done;

  RequestWriter(Call call, BackendConnection connection, Request request) {
    this.call = call;
    this.connection = connection;
    this.request = request;
    output = connection.output();
  }

  void send() {
    HttpHeaders headers = request.headers();
    boolean upgrades = Hops.isWebSocket(headers);
    ByteBuf out = output.space();
    ByteBufUtil.writeAscii(out, request.method().asciiName());
    ByteBufUtil.writeAscii(out.writeByte(' '), request.target());
    ByteBufUtil.writeAscii(out, " HTTP/1.1\r\n");
    Heads.writeHeader(out, HttpHeaderNames.HOST, request.authority());
    Heads.writeHeaders(out, headers);
    bytesOwed = Hops.lengthOf(headers);
    done = upgrades || request.body() == null;
    chunked = !done && bytesOwed < 0;
    if (upgrades) {
      Heads.writeHeader(out, HttpHeaderNames.CONNECTION, HttpHeaderValues.UPGRADE);
    } else if (chunked) {
      Heads.writeHeader(out, HttpHeaderNames.TRANSFER_ENCODING, HttpHeaderValues.CHUNKED);
    } else if (bytesOwed < 0 && EXPECT_BODY.contains(request.method())) {
      Heads.writeHeader(out, HttpHeaderNames.CONTENT_LENGTH, "0");
    }
    Heads.endLine(out);
    if (!done) {
      Objects.requireNonNull(request.body()).sendTo(this);
    }
  }

  /** From now on the client's bytes go through as they are. */
  void openTunnel() {
    isTunnel = true;
    done = false;
    bytesOwed = -1;
    Objects.requireNonNull(request.body()).sendTo(this);
  }

  /** Whether the backend has been given all that it waits for. */
  boolean isDone() {
    return done;
  }

  void regulate() {
    if (paused == output.isWritable()) {
      paused = !paused;
      if (paused) {
        source.pause();
      } else {
        source.resume();
      }
    }
  }

  void stop() {
    Flow stopped = source;
    source = Flow.NONE;
    stopped.cancel();
  }

  @Override
  public void attach(Flow newSource) {
    source = newSource;
  }

  @Override
  public void chunk(ByteBuf bytes) {
    int length = bytes.readableBytes();
    if (call.isOver() || length == 0) {
      bytes.release();
    } else if (bytesOwed >= 0 && length > bytesOwed) {
      bytes.release();
      abort(Failure.Kind.CLIENT.because("the body is longer than its head says"));
    } else {
      bytesOwed -= bytesOwed < 0 ? 0 : length;
      call.spoke();
      if (chunked) {
        output.writeChunk(bytes);
      } else {
        output.write(bytes);
      }
      regulate();
    }
  }

  @Override
  public void end(HttpHeaders trailers) {
    if (bytesOwed > 0) {
      abort(Failure.Kind.CLIENT.because("the body is shorter than its head says"));
    } else if (!call.isOver()) {
      done = true;
      if (chunked) {
        output.writeLastChunk(trailers);
      } else if (isTunnel) {
        connection.endOutput();
      }
    }
  }

  @Override
  public void abort(Failure failure) {
    call.fail(failure);
  }
}
