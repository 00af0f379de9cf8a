package dev.ringway.edge.server;

import dev.ringway.edge.wire.Faults;
import dev.ringway.edge.wire.Watch;
import dev.ringway.transport.WebTls;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.ssl.SslHandshakeCompletionEvent;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A new connection, until its first bytes show what it speaks: TLS, HTTP/2 or HTTP/1.1. */
@SuppressWarnings("FutureReturnValueIgnored") // closing cannot fail
final class Entrance extends ByteToMessageDecoder implements Watch.Watched {
  private static final byte TLS_HANDSHAKE = 0x16;
  private static final int HTTP2_PREFACE = 'P' << 16 | 'R' << 8 | 'I';

  private final HttpServer server;
  private final Watch watch;
  private @Nullable ChannelHandlerContext context;
  private boolean heard;
  private boolean secure;
  private boolean shaking;
  private int ticks;

  Entrance(HttpServer server, Watch watch) {
    this.server = server;
    this.watch = watch;
  }

  @Override
  public void handlerAdded(ChannelHandlerContext added) {
    context = added;
    watch.add(this);
  }

  @Override
  protected void handlerRemoved0(ChannelHandlerContext removed) {
    watch.remove(this);
  }

  @Override
  public void channelRead(ChannelHandlerContext reader, Object message) throws Exception {
    WebTls tls = server.service().tls();
    ByteBuf bytes = (ByteBuf) message;
    if (!heard && tls != null && bytes.getByte(bytes.readerIndex()) == TLS_HANDSHAKE) {
      heard = true;
      secure = true;
      shaking = true;
      ticks = 0;
      tls.addBefore(reader);
      reader.pipeline().fireChannelRead(bytes);
    } else {
      heard = true;
      super.channelRead(reader, bytes);
    }
  }

  @Override
  protected void decode(ChannelHandlerContext reader, ByteBuf bytes, List<Object> unused) {
    if (bytes.readableBytes() < 3) {
      return;
    }
    Client client = new Client(server, watch.loop(), reader.channel(), secure);
    boolean isHttp2 =
        bytes.getMedium(bytes.readerIndex()) == HTTP2_PREFACE && !server.service().forwardProxy();
    reader
        .pipeline()
        .replace(
            this,
            null,
            isHttp2 ? Http2Server.create(client, watch) : new Http1Server(client, watch));
  }

  @Override
  public void tick() {
    ClientLimits limits = server.service().limits();
    Duration limit = shaking ? limits.head() : limits.idle();
    if (Watch.exceeds(++ticks, server.isDraining() ? ClientLimits.LAST_CALL : limit)) {
      Objects.requireNonNull(context).close();
    }
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext reader, Object event) {
    if (event instanceof ChannelInputShutdownEvent) {
      reader.close();
    } else if (event instanceof SslHandshakeCompletionEvent) {
      shaking = false;
      ticks = 0;
    }
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext reader, Throwable error) {
    Faults.logIfBug(error);
    reader.close();
  }
}
