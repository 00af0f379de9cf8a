package dev.ringway.transport;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.handler.ssl.SslCloseCompletionEvent;
import java.io.IOException;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Passes the events of one Netty channel to its {@link Connection}. */
class ConnectionHandler extends ChannelInboundHandlerAdapter {
  private final Loop loop;
  private final Connection.Peer peer;
  private final Function<Connection, Session> sessions;
  private @Nullable Connection connection;

  ConnectionHandler(Loop loop, Connection.Peer peer, Function<Connection, Session> sessions) {
    this.loop = loop;
    this.peer = peer;
    this.sessions = sessions;
  }

  final Connection connection() {
    return Objects.requireNonNull(connection);
  }

  final boolean isOpen() {
    return connection != null;
  }

  /** See {@link Connection#drain}. One that is still in its handshake has asked nothing. */
  @SuppressWarnings("FutureReturnValueIgnored")
  final void drain(Channel channel, boolean isOverdue) {
    if (connection != null) {
      connection.drain(isOverdue);
    } else {
      channel.close();
    }
  }

  final void open(ChannelHandlerContext context) {
    connection = new Connection(context.channel(), loop, peer, sessions);
  }

  @Override
  public void channelActive(ChannelHandlerContext context) {
    open(context);
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object bytes) {
    if (connection != null) {
      connection.arrived((ByteBuf) bytes);
    } else {
      ((ByteBuf) bytes).release();
    }
  }

  @Override
  public void channelWritabilityChanged(ChannelHandlerContext context) {
    if (connection != null) {
      connection.writabilityChanged();
    }
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext context, Object event) {
    if (connection != null
        && (event instanceof ChannelInputShutdownEvent
            || (event instanceof SslCloseCompletionEvent notice && notice.isSuccess()))) {
      connection.peerEndedInput();
    }
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    if (connection != null) {
      connection.closed();
    }
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored")
  public void exceptionCaught(ChannelHandlerContext context, Throwable error) {
    if (connection == null || error instanceof IOException || TlsErrors.isOne(error)) {
      context.close();
    } else {
      connection.failed(error);
    }
  }
}
