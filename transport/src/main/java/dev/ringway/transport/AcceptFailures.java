package dev.ringway.transport;

import io.netty.channel.ChannelConfig;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** While a listener cannot accept, it tries again at a slow pace and says so now and then. */
final class AcceptFailures extends ChannelInboundHandlerAdapter {
  private static final Logger LOG = LoggerFactory.getLogger(AcceptFailures.class);
  private static final long PAUSE_MILLIS = 100;

  private final Address address;
  private final Hush complaints = new Hush(Duration.ofSeconds(10));

  AcceptFailures(Address address) {
    this.address = address;
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored")
  public void exceptionCaught(ChannelHandlerContext context, Throwable error) {
    if (complaints.isOver()) {
      LOG.warn("Cannot accept connections on {}: {}", address, SocketErrors.describe(error));
    }
    ChannelConfig listener = context.channel().config();
    if (listener.isAutoRead()) {
      listener.setAutoRead(false);
      context
          .executor()
          .schedule(() -> listener.setAutoRead(true), PAUSE_MILLIS, TimeUnit.MILLISECONDS);
    }
  }
}
