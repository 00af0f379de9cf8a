package dev.ringway.transport;

import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.handler.ssl.SslHandshakeCompletionEvent;
import java.nio.channels.ClosedChannelException;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Holds a dialled channel until its server is verified, then gives way to the real handler. */
@SuppressWarnings("FutureReturnValueIgnored") // closing cannot fail
final class PipelineDial extends ChannelInboundHandlerAdapter {
  private final Loop loop;
  private final Address server;
  private final @Nullable ClientTls tls;
  private final Duration limit;
  private final ChannelHandler successor;
  private final Consumer<String> failed;
  private boolean settled;

  PipelineDial(
      Loop loop,
      Address server,
      @Nullable ClientTls tls,
      Duration limit,
      ChannelHandler successor,
      Consumer<String> failed) {
    this.loop = loop;
    this.server = server;
    this.tls = tls;
    this.limit = limit;
    this.successor = successor;
    this.failed = failed;
  }

  @Override
  public void channelActive(ChannelHandlerContext context) {
    if (tls == null) {
      giveWay(context);
    } else {
      loop.after(limit, () -> giveUp(context, "no TLS handshake in " + limit.toMillis() + " ms"));
      TlsLayer.addBefore(context, tls.newHandler(context.alloc(), server));
    }
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext context, Object event) {
    if (event instanceof ChannelInputShutdownEvent) {
      exceptionCaught(context, new ClosedChannelException());
    } else if (event instanceof SslHandshakeCompletionEvent handshake) {
      if (handshake.isSuccess()) {
        giveWay(context);
      } else {
        exceptionCaught(context, handshake.cause());
      }
    }
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable error) {
    giveUp(
        context,
        tls == null ? SocketErrors.describe(error) : TlsErrors.ofServer(error, tls.nameOf(server)));
  }

  private void giveWay(ChannelHandlerContext context) {
    if (!settled) {
      settled = true;
      context.pipeline().replace(this, null, successor);
    }
  }

  private void giveUp(ChannelHandlerContext context, String cause) {
    if (!settled) {
      settled = true;
      loop.execute(context::close);
      failed.accept(cause);
    }
  }
}
