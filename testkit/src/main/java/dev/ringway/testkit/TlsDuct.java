package dev.ringway.testkit;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import javax.net.ssl.SSLContext;

/** TLS to a loopback port. Only its reads time out. */
final class TlsDuct extends Duct {
  private final Socket tcp;
  private final Socket tls;

  TlsDuct(int port, SSLContext context) throws IOException {
    tcp = new Socket(InetAddress.getLoopbackAddress(), port);
    tcp.setTcpNoDelay(true);
    tls = context.getSocketFactory().createSocket(tcp, "localhost", port, /* autoClose= */ true);
    timeout(PATIENCE);
  }

  @Override
  void timeout(Duration timeout) throws IOException {
    tls.setSoTimeout(Math.toIntExact(timeout.toMillis()));
  }

  @Override
  void write(byte[] bytes) throws IOException {
    tls.getOutputStream().write(bytes);
  }

  @Override
  void shutdownOutput() throws IOException {
    tcp.shutdownOutput();
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    return tls.getInputStream().read(into, offset, length);
  }

  /** Closing the TLS socket would wait for a writer that is stuck. */
  @Override
  public void close() throws IOException {
    tcp.close();
  }
}
