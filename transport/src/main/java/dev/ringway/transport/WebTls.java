package dev.ringway.transport;

import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.ssl.ApplicationProtocolConfig;
import io.netty.handler.ssl.ApplicationProtocolNames;
import io.netty.handler.ssl.SniHandler;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslHandler;
import java.security.cert.CertificateParsingException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The TLS of a web server. It offers HTTP/2 and HTTP/1.1, and shows the certificate that has the
 * name for which the client asks, or else the first. New connections pick up renewed files.
 */
public final class WebTls {
  private static final int DNS_NAME = 2;
  private static final int MAX_HELLO_BYTES = 32 << 10;
  private static final ApplicationProtocolConfig PROTOCOLS =
      new ApplicationProtocolConfig(
          ApplicationProtocolConfig.Protocol.ALPN,
          ApplicationProtocolConfig.SelectorFailureBehavior.NO_ADVERTISE,
          ApplicationProtocolConfig.SelectedListenerFailureBehavior.ACCEPT,
          ApplicationProtocolNames.HTTP_2,
          ApplicationProtocolNames.HTTP_1_1);

  private final Map<String, TlsContext> byName = new HashMap<>();
  private final List<TlsContext> contexts;

  /**
   * Reads the files.
   *
   * @throws IllegalArgumentException with the cause and the fix, if a file will not do
   */
  public WebTls(List<TlsIdentity> identities) {
    if (identities.isEmpty()) {
      throw new IllegalArgumentException("TLS has no certificate; give one, with its key");
    }
    contexts = identities.stream().map(WebTls::contextOf).toList();
    for (int i = 0; i < identities.size(); i++) {
      for (String name : namesOf(identities.get(i))) {
        byName.putIfAbsent(name, contexts.get(i));
      }
    }
  }

  private static TlsContext contextOf(TlsIdentity identity) {
    return new TlsContext(
        identity,
        null,
        () -> identity.readInto(SslContextBuilder::forServer).applicationProtocolConfig(PROTOCOLS));
  }

  private static List<String> namesOf(TlsIdentity identity) {
    try {
      Collection<List<?>> names =
          Pem.certificates(identity.certificate()).get(0).getSubjectAlternativeNames();
      return names == null
          ? List.of()
          : names.stream()
              .filter(name -> name.get(0).equals(DNS_NAME))
              .map(name -> String.valueOf(name.get(1)).toLowerCase(Locale.ROOT))
              .toList();
    } catch (CertificateParsingException unfit) {
      throw Pem.fault(identity.certificate(), "has names that cannot be read; issue it again");
    }
  }

  /** Adds it before the handler of this context, which must limit the handshake's time. */
  public void addBefore(ChannelHandlerContext next) {
    next.pipeline().addBefore(next.name(), null, new Chooser(next.name()));
  }

  private SslContext contextFor(@Nullable String name) {
    TlsContext named =
        name == null
            ? null
            : byName.getOrDefault(name, byName.get(name.replaceFirst("^[^.]+", "*")));
    return (named == null ? contexts.get(0) : named).current();
  }

  private final class Chooser extends SniHandler {
    private final String next;

    Chooser(String next) {
      super(WebTls.this::contextFor, MAX_HELLO_BYTES, /* handshakeTimeoutMillis= */ 0);
      this.next = next;
    }

    @Override
    protected void replaceHandler(ChannelHandlerContext context, String name, SslContext chosen) {
      SslHandler tls = chosen.newHandler(context.alloc());
      TlsLayer.addBefore(context.pipeline().context(next), tls);
      context.pipeline().remove(this);
    }
  }
}
