package dev.ringway.transport;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.handler.ssl.SslHandshakeCompletionEvent;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An accepted channel. Its first byte shows whether the client speaks TLS, so one that is at odds
 * with the listener is told so. With TLS it becomes a {@link Connection} after the handshake.
 */
@SuppressWarnings("FutureReturnValueIgnored") // closing cannot fail
final class Arrival extends ConnectionHandler {
  private static final byte TLS_HANDSHAKE = 0x16;

  private final Loop loop;
  private final Door door;
  private final @Nullable ServerTls tls;
  private boolean admitted;
  private boolean heard;

  Arrival(Loop loop, Door door, Function<Connection, Session> sessions) {
    super(loop, Connection.Peer.CLIENT, sessions);
    this.loop = loop;
    this.door = door;
    tls = door.settings().tls();
  }

  @Override
  public void channelActive(ChannelHandlerContext context) {
    admitted = door.admit(context.channel());
    if (tls == null) {
      welcome(context);
    } else if (!admitted && !door.letsLinger(context.channel())) {
      context.close();
    } else {
      long limit = tls.handshakeLimit().toMillis();
      loop.after(tls.handshakeLimit(), () -> endIfUnopened(context, limit));
    }
  }

  private void welcome(ChannelHandlerContext context) {
    open(context);
    if (!admitted) {
      String reason =
          "max number of clients reached (%d); close some, or raise the connection limit";
      turnAway(context, reason.formatted(door.settings().maxConnections()), 0);
    }
  }

  private void endIfUnopened(ChannelHandlerContext context, long limitMillis) {
    if (!isOpen() && context.channel().isActive()) {
      door.complain(context.channel(), "it finished no TLS handshake in " + limitMillis + " ms");
      context.close();
    }
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object bytes) {
    if (heard) {
      super.channelRead(context, bytes);
    } else {
      readFirst(context, (ByteBuf) bytes);
    }
  }

  private void readFirst(ChannelHandlerContext context, ByteBuf bytes) {
    heard = true;
    byte first = bytes.getByte(bytes.readerIndex());
    if (tls != null && first == TLS_HANDSHAKE) {
      TlsLayer.addBefore(context, tls.newHandler(context.alloc()));
      context.pipeline().fireChannelRead(bytes);
      return;
    }
    if (tls != null) {
      open(context);
      turnAway(context, ServerTls.REQUIRED, first);
    } else if (first == TLS_HANDSHAKE) {
      turnAway(context, "this port does not speak TLS; turn TLS off in the client, or on here", 0);
    }
    super.channelRead(context, bytes);
  }

  private void turnAway(ChannelHandlerContext context, String reason, int firstByte) {
    door.complain(context.channel(), reason);
    connection().turnAway(reason, firstByte);
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext context, Object event) {
    if (isOpen()) {
      super.userEventTriggered(context, event);
    } else if (event instanceof SslHandshakeCompletionEvent handshake && handshake.isSuccess()) {
      welcome(context);
    } else if (event instanceof ChannelInputShutdownEvent) {
      context.close();
    }
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable error) {
    if (TlsErrors.isOne(error)) {
      door.complain(context.channel(), TlsErrors.ofClient(error));
    }
    super.exceptionCaught(context, error);
  }
}
