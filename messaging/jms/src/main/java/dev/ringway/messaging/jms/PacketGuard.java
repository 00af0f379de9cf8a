package dev.ringway.messaging.jms;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.util.concurrent.Future;
import org.apache.activemq.artemis.core.remoting.impl.netty.NettyConnection;
import org.apache.activemq.artemis.core.server.ServerSession;
import org.apache.activemq.artemis.core.server.plugin.ActiveMQServerSessionPlugin;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Ends a connection to the embedded broker before Artemis holds too much for it. It passes only the
 * core protocol, a greeting and then packets with their lengths, so no web page gets through.
 */
@SuppressWarnings("FutureReturnValueIgnored") // closing cannot fail
final class PacketGuard extends ChannelInboundHandlerAdapter {
  /** Clients cut a large message into packets of 100 KiB. */
  static final int MAX_PACKET_BYTES = 1 << 20;

  static final int MAX_LOG_IN_BYTES = 16 << 10;

  private static final int LOG_IN_SECONDS = 30;
  private static final String GREETING = "ARTEMIS";
  private static final Logger LOG = LoggerFactory.getLogger(PacketGuard.class);

  private volatile boolean loggedIn;
  private long received;
  private int greeted;
  private int lengthBytes;
  private int length;
  private int restOfPacket;

  /** Artemis creates a session only for a client that has logged in. */
  static final class LogIns implements ActiveMQServerSessionPlugin {
    @Override
    public void afterCreateSession(ServerSession session) {
      if (session.getRemotingConnection().getTransportConnection()
          instanceof NettyConnection remote) {
        PacketGuard guard = remote.getNettyChannel().pipeline().get(PacketGuard.class);
        if (guard != null) {
          guard.loggedIn = true;
        }
      }
    }
  }

  @Override
  public void handlerAdded(ChannelHandlerContext context) {
    Runnable check =
        () -> {
          if (!loggedIn) {
            context.close();
          }
        };
    Future<?> timer = context.executor().schedule(check, LOG_IN_SECONDS, SECONDS);
    context.channel().closeFuture().addListener(closed -> timer.cancel(false));
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    ByteBuf bytes = (ByteBuf) message;
    received += bytes.readableBytes();
    if ((loggedIn || received <= MAX_LOG_IN_BYTES) && follow(bytes.duplicate())) {
      context.fireChannelRead(bytes);
      return;
    }
    if (loggedIn) {
      LOG.warn(
          "Closing the connection of {}: a packet is over 1 MiB; lower its minLargeMessageSize",
          context.channel().remoteAddress());
    }
    bytes.release();
    context.close();
  }

  /** Returns false at a wrong greeting or a length past the limit. */
  private boolean follow(ByteBuf bytes) {
    while (bytes.isReadable()) {
      if (greeted < GREETING.length()) {
        if (bytes.readByte() != GREETING.charAt(greeted++)) {
          return false;
        }
      } else if (restOfPacket > 0) {
        int skipped = Math.min(restOfPacket, bytes.readableBytes());
        bytes.skipBytes(skipped);
        restOfPacket -= skipped;
      } else {
        length = length << Byte.SIZE | bytes.readUnsignedByte();
        if (++lengthBytes == Integer.BYTES) {
          if (length < 0 || length > MAX_PACKET_BYTES) {
            return false;
          }
          restOfPacket = length;
          lengthBytes = 0;
        }
      }
    }
    return true;
  }
}
