package dev.ringway.transport;

import io.netty.buffer.ByteBufAllocator;
import io.netty.handler.ssl.ClientAuth;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslHandler;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The TLS of a listener. New connections pick up files that have changed. */
public final class ServerTls {
  /** What a client without TLS is told, in its own protocol. */
  public static final String REQUIRED = "this port speaks only TLS; turn TLS on in the client";

  private static final Duration HANDSHAKE_LIMIT = Duration.ofSeconds(10);

  private final TlsIdentity identity;
  private final boolean checksClients;
  private final Duration handshakeLimit;
  private final TlsContext context;

  ServerTls(TlsIdentity identity, @Nullable Path clientCa, Duration handshakeLimit) {
    this.identity = identity;
    this.handshakeLimit = handshakeLimit;
    checksClients = clientCa != null;
    context = new TlsContext(identity, clientCa, () -> read(identity, clientCa));
  }

  /**
   * Reads the files.
   *
   * @param clientCa if given, each client must show a certificate that one in this file has signed
   * @throws IllegalArgumentException with the cause and the fix, if a file will not do
   */
  public static ServerTls of(TlsIdentity identity, @Nullable Path clientCa) {
    return new ServerTls(identity, clientCa, HANDSHAKE_LIMIT);
  }

  private static SslContextBuilder read(TlsIdentity identity, @Nullable Path clientCa) {
    SslContextBuilder builder = identity.readInto(SslContextBuilder::forServer);
    return clientCa == null
        ? builder
        : builder.trustManager(Pem.certificates(clientCa)).clientAuth(ClientAuth.REQUIRE);
  }

  public TlsIdentity identity() {
    return identity;
  }

  /** Whether clients must show a certificate. */
  public boolean checksClients() {
    return checksClients;
  }

  Duration handshakeLimit() {
    return handshakeLimit;
  }

  SslHandler newHandler(ByteBufAllocator buffers) {
    return context.current().newHandler(buffers);
  }
}
