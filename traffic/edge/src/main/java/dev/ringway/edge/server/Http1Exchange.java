package dev.ringway.edge.server;

import dev.ringway.edge.http.Heads;
import dev.ringway.edge.http.Request;
import dev.ringway.edge.wire.Hops;
import dev.ringway.edge.wire.Output;
import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import java.util.Iterator;

/** An exchange in the framing of HTTP/1.1 or 1.0. */
final class Http1Exchange extends Exchange {
  private final Http1Server connection;
  private final Output output;
  private final boolean isOld;
  private boolean keepsAlive;
  private boolean asksForTunnel;
  private boolean isTunnel;
  private boolean chunked;
  private boolean endsByClosing;

  Http1Exchange(Http1Server connection, Client client, HttpRequest head) {
    super(client, head.method(), head.uri(), head.protocolVersion().text());
    this.connection = connection;
    output = connection.output();
    isOld = head.protocolVersion().equals(HttpVersion.HTTP_1_0);
  }

  /** Checks the head and hands the request to the handler. */
  void begin(HttpRequest head, boolean complete) throws Refusal {
    HttpHeaders headers = head.headers();
    if (!isOld && !head.protocolVersion().equals(HttpVersion.HTTP_1_1)) {
      throw new Refusal(HttpResponseStatus.HTTP_VERSION_NOT_SUPPORTED, "use HTTP/1.1 or HTTP/2");
    }
    if (Hops.hasForeignCoding(headers)) {
      throw new Refusal(HttpResponseStatus.NOT_IMPLEMENTED, "the only transfer coding is chunked");
    }
    boolean persistent = HttpUtil.isKeepAlive(head);
    boolean isWebSocket = !isOld && method.equals(HttpMethod.GET) && Hops.isWebSocket(headers);
    asksForTunnel = isWebSocket || method.equals(HttpMethod.CONNECT);
    if (asksForTunnel && !complete) {
      throw Refusal.bad("a request for a tunnel cannot have a body");
    }
    String host = takeHost(headers);
    boolean awaitsContinue = takeExpectation(headers);
    Hops.strip(headers);
    if (isWebSocket) {
      headers.set(HttpHeaderNames.UPGRADE, HttpHeaderValues.WEBSOCKET);
    }
    if (!complete || asksForTunnel) {
      upload = new Upload(() -> invite(awaitsContinue), connection::pump);
    }
    Request request = client.request(method, head.uri(), host, headers, upload);
    keepsAlive = persistent;
    start(request);
  }

  private String takeHost(HttpHeaders headers) throws Refusal {
    Iterator<String> hosts = headers.valueStringIterator(HttpHeaderNames.HOST);
    if (!hosts.hasNext()) {
      if (!isOld) {
        throw Refusal.bad("the request names no host; add a Host header");
      }
      // The health checks of other balancers ask like this.
      return "localhost";
    }
    String host = hosts.next();
    if (hosts.hasNext()) {
      throw Refusal.bad("the request has two Host headers");
    }
    headers.remove(HttpHeaderNames.HOST);
    return host;
  }

  boolean wantsInput() {
    return upload != null && upload.isWanted() && asksForTunnel == isTunnel;
  }

  boolean isTunnel() {
    return isTunnel;
  }

  @Override
  boolean isWritable() {
    return output.isWritable();
  }

  @Override
  public void ready(ByteBuf message, int headBytes) {
    boolean goesAsItIs =
        keepsAlive
            && !isOld
            && upload == null
            && !isOver()
            && (message.readableBytes() == headBytes || !method.equals(HttpMethod.HEAD))
            && !client.server().isDraining();
    if (goesAsItIs) {
      finishReady(message, headBytes);
      output.writeUncopied(message);
      connection.answered(true);
    } else {
      super.ready(message, headBytes);
    }
  }

  @Override
  void writeInterim(HttpResponseStatus status, HttpHeaders headers) {
    if (!isOld) {
      Heads.endLine(startHead(status, headers));
    }
  }

  @Override
  void writeHead(HttpResponseStatus status, HttpHeaders headers, boolean hasBody) {
    boolean switches = status.code() == 101;
    isTunnel = switches || (method.equals(HttpMethod.CONNECT) && status.code() / 100 == 2);
    boolean isUnmeasured = hasBody && !headers.contains(HttpHeaderNames.CONTENT_LENGTH);
    chunked = isUnmeasured && !isOld && !isTunnel;
    endsByClosing = isUnmeasured && !chunked;
    keepsAlive &=
        !endsByClosing && (upload == null || upload.isWhole()) && !client.server().isDraining();
    ByteBuf out = startHead(status, headers);
    if (chunked) {
      Heads.writeHeader(out, HttpHeaderNames.TRANSFER_ENCODING, HttpHeaderValues.CHUNKED);
    }
    if (switches) {
      Heads.writeHeader(out, HttpHeaderNames.CONNECTION, HttpHeaderValues.UPGRADE);
    } else if (!keepsAlive && !isTunnel) {
      Heads.writeHeader(out, HttpHeaderNames.CONNECTION, HttpHeaderValues.CLOSE);
    } else if (keepsAlive && isOld) {
      Heads.writeHeader(out, HttpHeaderNames.CONNECTION, HttpHeaderValues.KEEP_ALIVE);
    }
    Heads.endLine(out);
    if (isTunnel) {
      connection.openTunnel();
    }
  }

  private ByteBuf startHead(HttpResponseStatus status, HttpHeaders headers) {
    ByteBuf out = output.space();
    Heads.writeStatus(out, status);
    Heads.writeHeaders(out, headers);
    return out;
  }

  @Override
  void writeChunk(ByteBuf bytes) {
    connection.progressed();
    if (chunked) {
      output.writeChunk(bytes);
    } else {
      output.write(bytes);
    }
  }

  @Override
  void writeEnd(HttpHeaders trailers) {
    if (chunked) {
      output.writeLastChunk(trailers);
    }
    connection.answered(keepsAlive);
  }

  @Override
  void cutOff() {
    if (endsByClosing) {
      connection.reset();
    } else {
      connection.answered(false);
    }
  }
}
