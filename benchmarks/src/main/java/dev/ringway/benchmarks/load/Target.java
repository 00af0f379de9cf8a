package dev.ringway.benchmarks.load;

import java.io.IOException;
import java.nio.channels.ByteChannel;
import java.nio.channels.SocketChannel;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import tlschannel.ClientTlsChannel;
import tlschannel.TlsChannel;

/**
 * A loopback port, and how to speak to it.
 *
 * @param tls trusts the server, if the port takes TLS
 */
public record Target(int port, Protocol protocol, Optional<SSLContext> tls) {
  /** The only one on offer, so that every server does the same work. It implies TLS 1.3. */
  private static final String CIPHER = "TLS_AES_128_GCM_SHA256";

  public Target(int port, Protocol protocol) {
    this(port, protocol, Optional.empty());
  }

  /** Returns the channel for requests and replies, after any handshake. The socket blocks. */
  ByteChannel over(SocketChannel socket) throws IOException {
    if (tls.isEmpty()) {
      return socket;
    }
    SSLEngine engine = tls.get().createSSLEngine();
    engine.setUseClientMode(true);
    engine.setEnabledProtocols(new String[] {"TLSv1.3"});
    engine.setEnabledCipherSuites(new String[] {CIPHER});
    TlsChannel channel =
        ClientTlsChannel.newBuilder(socket, engine).withReleaseBuffers(false).build();
    channel.handshake();
    return channel;
  }
}
