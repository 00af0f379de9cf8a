package dev.ringway.transport;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import io.netty.handler.ssl.SslHandler;

/**
 * Puts TLS under a connection, and keeps closing it as prompt as without. Netty's own close waits
 * for a peer that reads nothing, while its unread replies hold memory that is counted as free.
 */
@SuppressWarnings("FutureReturnValueIgnored") // the channel is ending either way
final class TlsLayer extends ChannelOutboundHandlerAdapter {
  private final SslHandler tls;

  private TlsLayer(SslHandler tls) {
    this.tls = tls;
  }

  /** Adds it before the handler of this context, which must limit the handshake's time. */
  static void addBefore(ChannelHandlerContext next, SslHandler tls) {
    tls.setHandshakeTimeoutMillis(0);
    next.pipeline()
        .addBefore(next.name(), null, tls)
        .addBefore(next.name(), null, new TlsLayer(tls));
  }

  /** Tells a peer over TLS that nothing more follows. Then, or else at once, it runs the task. */
  static void endOutput(Channel channel, Runnable then) {
    SslHandler tls = channel.pipeline().get(SslHandler.class);
    if (tls == null) {
      then.run();
    } else {
      tls.closeOutbound().addListener(sent -> then.run());
    }
  }

  @Override
  public void close(ChannelHandlerContext context, ChannelPromise promise) {
    ChannelHandlerContext below = context.pipeline().context(tls);
    if (below != null && context.channel().isActive()) {
      tls.closeOutbound();
    }
    (below == null ? context : below).close(promise);
  }
}
