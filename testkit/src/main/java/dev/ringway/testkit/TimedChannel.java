package dev.ringway.testkit;

import java.io.IOException;
import java.net.SocketAddress;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.time.Duration;

/**
 * Blocking reads and writes that time out, which the JDK's {@code Socket} offers neither for writes
 * nor for Unix sockets. One thread may read while another writes.
 */
final class TimedChannel extends Duct {
  private final SocketChannel channel;
  private final Selector readable = Selector.open();
  private final Selector writable = Selector.open();
  private volatile Duration timeout = PATIENCE;

  TimedChannel(SocketChannel channel) throws IOException {
    this.channel = channel;
    channel.configureBlocking(false);
    channel.register(readable, SelectionKey.OP_READ);
    channel.register(writable, SelectionKey.OP_WRITE);
  }

  @Override
  void timeout(Duration timeout) {
    this.timeout = timeout;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    ByteBuffer buffer = ByteBuffer.wrap(into, offset, length);
    int count;
    while ((count = channel.read(buffer)) == 0 && length > 0) {
      awaitReady(readable, "sent");
    }
    return count;
  }

  @Override
  void write(byte[] bytes) throws IOException {
    ByteBuffer buffer = ByteBuffer.wrap(bytes);
    while (buffer.hasRemaining()) {
      if (channel.write(buffer) == 0) {
        awaitReady(writable, "took");
      }
    }
  }

  @Override
  void shutdownOutput() throws IOException {
    channel.shutdownOutput();
  }

  private void awaitReady(Selector selector, String verb) throws IOException {
    if (selector.select(key -> {}, timeout.toMillis()) == 0) {
      SocketAddress peer = channel.getRemoteAddress();
      throw new SocketTimeoutException(
          "%s %s nothing for %d ms".formatted(peer, verb, timeout.toMillis()));
    }
  }

  @Override
  public void close() throws IOException {
    readable.close();
    writable.close();
    channel.close();
  }
}
