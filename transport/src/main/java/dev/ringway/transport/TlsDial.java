package dev.ringway.transport;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.handler.ssl.SslHandshakeCompletionEvent;
import java.nio.channels.ClosedChannelException;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Function;

/** A dialled channel with TLS. It becomes a {@link Connection} once the server is verified. */
@SuppressWarnings("FutureReturnValueIgnored") // closing cannot fail
final class TlsDial extends ConnectionHandler {
  private final Loop loop;
  private final Address server;
  private final ClientTls tls;
  private final Duration limit;
  private final Consumer<String> failed;
  private boolean shaking;

  TlsDial(
      Loop loop,
      Address server,
      ClientTls tls,
      Duration limit,
      Function<Connection, Session> connected,
      Consumer<String> failed) {
    super(loop, Connection.Peer.SERVER, connected);
    this.loop = loop;
    this.server = server;
    this.tls = tls;
    this.limit = limit;
    this.failed = failed;
  }

  @Override
  public void channelActive(ChannelHandlerContext context) {
    shaking = true;
    String silence = "no TLS handshake within %d ms; check that it runs, and speaks TLS";
    loop.after(limit, () -> giveUp(context, silence.formatted(limit.toMillis())));
    TlsLayer.addBefore(context, tls.newHandler(context.alloc(), server));
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext context, Object event) {
    if (!shaking) {
      super.userEventTriggered(context, event);
    } else if (event instanceof ChannelInputShutdownEvent) {
      giveUp(context, describe(new ClosedChannelException()));
    } else if (event instanceof SslHandshakeCompletionEvent handshake) {
      if (handshake.isSuccess()) {
        shaking = false;
        open(context);
      } else {
        giveUp(context, describe(handshake.cause()));
      }
    }
  }

  /** In TLS 1.3 a server judges the client's certificate after the client's handshake is over. */
  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable error) {
    giveUp(context, describe(error));
    if (isOpen() && TlsErrors.isOne(error)) {
      connection().broken(describe(error));
    }
    super.exceptionCaught(context, error);
  }

  private String describe(Throwable error) {
    return TlsErrors.ofServer(error, tls.nameOf(server));
  }

  private void giveUp(ChannelHandlerContext context, String cause) {
    if (shaking) {
      shaking = false;
      loop.execute(context::close);
      failed.accept(cause);
    }
  }
}
