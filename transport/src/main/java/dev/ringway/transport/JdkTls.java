package dev.ringway.transport;

import io.netty.handler.ssl.JdkSslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;
import java.nio.file.Path;
import java.security.SecureRandom;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLContextSpi;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLServerSocketFactory;
import javax.net.ssl.SSLSessionContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManager;
import org.jspecify.annotations.Nullable;

/**
 * The same PEM files for the JDK's own HTTP server and client. New connections pick up files that
 * have changed. A file that will not do is an {@link IllegalArgumentException}, with the fix.
 */
public final class JdkTls {
  private JdkTls() {}

  public static SSLContext forServer(TlsIdentity own) {
    return renewing(
        new TlsContext(
            own,
            null,
            () -> own.readInto(SslContextBuilder::forServer).sslProvider(SslProvider.JDK)));
  }

  /** Trusts the certificates in the file or, with null, those that the JDK trusts. */
  public static SSLContext forClient(@Nullable Path ca) {
    return renewing(
        new TlsContext(null, ca, () -> ClientTls.read(ca, null).sslProvider(SslProvider.JDK)));
  }

  private static SSLContext renewing(TlsContext files) {
    Latest latest = new Latest(files);
    return new SSLContext(latest, latest.context().getProvider(), "TLS") {};
  }

  private static final class Latest extends SSLContextSpi {
    private final TlsContext files;

    Latest(TlsContext files) {
      this.files = files;
    }

    SSLContext context() {
      return ((JdkSslContext) files.current()).context();
    }

    @Override
    protected void engineInit(KeyManager[] keys, TrustManager[] trust, SecureRandom random) {
      throw new UnsupportedOperationException("the files have set this context up");
    }

    @Override
    protected SSLSocketFactory engineGetSocketFactory() {
      return context().getSocketFactory();
    }

    @Override
    protected SSLServerSocketFactory engineGetServerSocketFactory() {
      return context().getServerSocketFactory();
    }

    @Override
    protected SSLEngine engineCreateSSLEngine() {
      return context().createSSLEngine();
    }

    @Override
    protected SSLEngine engineCreateSSLEngine(String host, int port) {
      return context().createSSLEngine(host, port);
    }

    @Override
    protected SSLSessionContext engineGetServerSessionContext() {
      return context().getServerSessionContext();
    }

    @Override
    protected SSLSessionContext engineGetClientSessionContext() {
      return context().getClientSessionContext();
    }
  }
}
