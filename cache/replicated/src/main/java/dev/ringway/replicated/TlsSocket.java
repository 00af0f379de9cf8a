package dev.ringway.replicated;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.net.SocketAddress;
import java.net.SocketTimeoutException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import org.jgroups.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * A connection whose streams run over TLS. Unlike a bare {@link SSLSocket} it never waits for a
 * frozen peer without end: the handshake and each write have a deadline, and closing sends nothing.
 */
final class TlsSocket extends Socket {
  private final TlsSockets owner;
  private volatile @Nullable SSLSocket tls;
  private volatile boolean isWriting;
  private volatile long writingSince;

  TlsSocket(TlsSockets owner) {
    this.owner = owner;
  }

  @Override
  public void connect(SocketAddress peer, int timeoutMillis) throws IOException {
    super.connect(peer, timeoutMillis);
    try {
      handshake(/* isClient= */ true);
    } catch (IOException failure) {
      owner.handshakeFailed(peer, failure);
      throw failure;
    }
  }

  /** Returns once the peer has proved that it knows the secret. Closes the socket otherwise. */
  void handshake(boolean isClient) throws IOException {
    CompletableFuture<Boolean> inTime = new CompletableFuture<>();
    CompletableFuture<?> unused =
        inTime
            .completeOnTimeout(false, owner.patience().toNanos(), TimeUnit.NANOSECONDS)
            .thenAccept(this::closeUnless);
    try {
      setTcpNoDelay(true);
      SSLSocket layer = layer(isClient);
      layer.startHandshake();
      if (!owner.protocol().equals(layer.getApplicationProtocol())) {
        throw new SSLHandshakeException("the peer names no protocol");
      }
      tls = layer;
      owner.opened(this);
      inTime.complete(true);
    } catch (IOException failure) {
      throw inTime.complete(false) ? failure : new SocketTimeoutException("no TLS handshake");
    }
  }

  void closeIfStalled() {
    closeUnless(!isWriting || System.nanoTime() - writingSince < owner.patience().toNanos());
  }

  /** Before the handshake has ended, only the TLS layer asks for the streams. */
  @Override
  public InputStream getInputStream() throws IOException {
    SSLSocket layer = tls;
    return layer == null ? super.getInputStream() : layer.getInputStream();
  }

  @Override
  public OutputStream getOutputStream() throws IOException {
    SSLSocket layer = tls;
    return layer == null ? super.getOutputStream() : new WatchedOutput(layer.getOutputStream());
  }

  private SSLSocket layer(boolean isClient) throws IOException {
    SSLSocket layer =
        (SSLSocket)
            owner
                .context()
                .getSocketFactory()
                .createSocket(this, getInetAddress().getHostAddress(), getPort(), true);
    layer.setUseClientMode(isClient);
    SSLParameters parameters = layer.getSSLParameters();
    parameters.setProtocols(new String[] {"TLSv1.3"});
    parameters.setApplicationProtocols(new String[] {owner.protocol()});
    parameters.setNeedClientAuth(true);
    layer.setSSLParameters(parameters);
    return layer;
  }

  private void closeUnless(boolean isWell) {
    if (!isWell) {
      Util.close(this);
    }
  }

  /**
   * A write that fails closes the socket, which its reader reports. JGroups would log an error for
   * each goodbye to a peer that has gone.
   */
  private final class WatchedOutput extends FilterOutputStream {
    WatchedOutput(OutputStream out) {
      super(out);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      writingSince = System.nanoTime();
      isWriting = true;
      try {
        out.write(bytes, offset, length);
      } catch (IOException broken) {
        Util.close(TlsSocket.this);
      } finally {
        isWriting = false;
      }
    }

    /** TLS has sent each write already. */
    @Override
    public void flush() {}
  }
}
