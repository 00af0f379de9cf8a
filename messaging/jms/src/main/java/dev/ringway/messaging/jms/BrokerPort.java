package dev.ringway.messaging.jms;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.ringway.messaging.MessagingException;
import dev.ringway.messaging.spi.Daemons;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import java.util.Map;
import java.util.concurrent.Semaphore;
import org.apache.activemq.artemis.api.core.TransportConfiguration;
import org.apache.activemq.artemis.core.remoting.impl.netty.NettyAcceptor;
import org.apache.activemq.artemis.core.remoting.impl.netty.NettyAcceptorFactory;
import org.apache.activemq.artemis.core.remoting.impl.netty.TransportConstants;
import org.apache.activemq.artemis.core.server.ActiveMQServer;

/**
 * The embedded broker's port. Artemis's own would take HTTP, and packets of up to 2 GiB from
 * anyone. This one hands each connection to Artemis behind a {@link PacketGuard}.
 */
final class BrokerPort implements AutoCloseable {
  private static final String ACCEPTOR = "port";
  private static final int MAX_CONNECTIONS = 4096;

  private final Semaphore places = new Semaphore(MAX_CONNECTIONS);

  @SuppressWarnings("deprecation") // An application may run Artemis on Netty 4.1.
  private final EventLoopGroup loops = new NioEventLoopGroup(0, Daemons.named("ringway-broker"));

  /** The server has started, with the {@link #acceptor} for the same address. */
  BrokerPort(ActiveMQServer server, String listen) {
    NettyAcceptor acceptor = (NettyAcceptor) server.getRemotingService().getAcceptor(ACCEPTOR);
    Map<String, Object> address = acceptor.getConfiguration();
    server.registerBrokerPlugin(new PacketGuard.LogIns());
    ChannelFuture bound =
        new ServerBootstrap()
            .group(loops)
            .channel(NioServerSocketChannel.class)
            .childOption(ChannelOption.TCP_NODELAY, true)
            .childOption(ChannelOption.SO_KEEPALIVE, true)
            .childOption(
                ChannelOption.WRITE_BUFFER_WATER_MARK,
                new WriteBufferWaterMark(
                    TransportConstants.DEFAULT_WRITE_BUFFER_LOW_WATER_MARK,
                    TransportConstants.DEFAULT_WRITE_BUFFER_HIGH_WATER_MARK))
            .childHandler(
                new ChannelInitializer<>() {
                  @Override
                  protected void initChannel(Channel channel) {
                    admit(channel, acceptor);
                  }
                })
            .bind(
                (String) address.get(TransportConstants.HOST_PROP_NAME),
                (int) address.getOrDefault(TransportConstants.PORT_PROP_NAME, 0))
            .awaitUninterruptibly();
    if (!bound.isSuccess()) {
      close();
      throw new MessagingException(
          "the broker cannot listen on %s; free that port, or choose another".formatted(listen),
          bound.cause());
    }
  }

  /** An acceptor that waits for upgraded connections opens no port, and takes any channel. */
  static TransportConfiguration acceptor(String listen) {
    Map<String, Object> parameters =
        Map.of(
            TransportConstants.PROTOCOLS_PROP_NAME,
            "CORE",
            TransportConstants.HTTP_UPGRADE_ENABLED_PROP_NAME,
            true,
            TransportConstants.REMOTING_THREADS_PROPNAME,
            1,
            TransportConstants.QUIET_PERIOD,
            0);
    return new TransportConfiguration(
        NettyAcceptorFactory.class.getName(), ArtemisEndpoint.at(listen, parameters), ACCEPTOR);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // closing cannot fail
  private void admit(Channel channel, NettyAcceptor acceptor) {
    if (places.tryAcquire()) {
      channel.closeFuture().addListener(closed -> places.release());
      channel.pipeline().addLast(new PacketGuard());
      acceptor.transfer(channel);
    } else {
      channel.close();
    }
  }

  /** Call it after the server has stopped, which says goodbye to its clients. */
  @Override
  public void close() {
    loops.shutdownGracefully(0, 3, SECONDS).awaitUninterruptibly();
  }
}
