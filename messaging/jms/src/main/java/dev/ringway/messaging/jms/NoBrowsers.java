package dev.ringway.messaging.jms;

import io.netty.channel.ChannelPipeline;
import org.apache.activemq.artemis.api.core.Interceptor;
import org.apache.activemq.artemis.core.protocol.core.Packet;
import org.apache.activemq.artemis.core.remoting.impl.netty.NettyConnection;
import org.apache.activemq.artemis.spi.core.protocol.RemotingConnection;

/**
 * Ends connections that came by HTTP or WebSocket. Artemis takes both on every port and has no
 * setting against that, so any web page could use a broker that listens on loopback.
 */
final class NoBrowsers implements Interceptor {

  @Override
  public boolean intercept(Packet packet, RemotingConnection connection) {
    if (connection.getTransportConnection() instanceof NettyConnection remote) {
      ChannelPipeline pipeline = remote.getNettyChannel().pipeline();
      if (pipeline.get("http-decoder") != null || pipeline.get("websocket-handler") != null) {
        var unused = pipeline.close();
        return false;
      }
    }
    return true;
  }
}
