package dev.ringway.transport;

import io.netty.buffer.ByteBufAllocator;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslHandler;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The TLS of connections that are dialled. The server's chain and its name are always verified. New
 * connections pick up files that have changed.
 */
public final class ClientTls {
  private final @Nullable Path ca;
  private final @Nullable TlsIdentity identity;
  private final @Nullable String serverName;
  private final TlsContext context;

  private ClientTls(
      @Nullable Path ca,
      @Nullable TlsIdentity identity,
      @Nullable String serverName,
      TlsContext context) {
    this.ca = ca;
    this.identity = identity;
    this.serverName = serverName;
    this.context = context;
  }

  /**
   * Reads the files.
   *
   * @param ca the certificates to trust, or null for those that the JDK trusts
   * @param identity shown to a server that asks for a client certificate
   * @throws IllegalArgumentException with the cause and the fix, if a file will not do
   */
  public static ClientTls of(@Nullable Path ca, @Nullable TlsIdentity identity) {
    return new ClientTls(
        ca, identity, null, new TlsContext(identity, ca, () -> read(ca, identity)));
  }

  static SslContextBuilder read(@Nullable Path ca, @Nullable TlsIdentity identity) {
    SslContextBuilder builder =
        SslContextBuilder.forClient().endpointIdentificationAlgorithm("HTTPS");
    if (ca != null) {
      builder.trustManager(Pem.certificates(ca));
    }
    return identity == null ? builder : identity.readInto(builder::keyManager);
  }

  /** Expects this name in every server's certificate, in place of the host that is dialled. */
  public ClientTls expecting(String name) {
    return new ClientTls(ca, identity, name, context);
  }

  public @Nullable Path ca() {
    return ca;
  }

  public @Nullable TlsIdentity identity() {
    return identity;
  }

  /** The name that the server's certificate must have. A unix socket counts as localhost. */
  String nameOf(Address server) {
    return Objects.requireNonNullElse(
        serverName, server instanceof Address.Tcp tcp ? tcp.host() : "localhost");
  }

  SslHandler newHandler(ByteBufAllocator buffers, Address server) {
    int port = server instanceof Address.Tcp tcp ? tcp.port() : -1;
    return context.current().newHandler(buffers, nameOf(server), port);
  }
}
