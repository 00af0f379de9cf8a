package dev.ringway.testkit;

import java.io.IOException;
import java.net.Socket;
import java.util.Arrays;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Function;

/**
 * One direction of a proxied connection. It reads on while its writes wait, so that a sender's
 * reset cannot take back what was sent. Past {@link #MAX_WAITING_READS}, the sender has to wait.
 */
final class Relay {
  private static final int MAX_WAITING_READS = 16_384;
  private static final int READ_BYTES = 16_384;

  /** One read, to be passed on once its gate opens. No bytes means the end of the stream. */
  private static final class Chunk {
    final byte[] bytes;
    final CompletableFuture<?> gate;

    Chunk(byte[] bytes, CompletableFuture<?> gate) {
      this.bytes = bytes;
      this.gate = gate;
    }
  }

  private final BlockingQueue<Chunk> waiting = new LinkedBlockingQueue<>(MAX_WAITING_READS);

  private Relay() {}

  /** Returns a future that completes when the end of the stream has been passed on. */
  static CompletableFuture<?> start(
      Socket from, Socket to, Function<byte[], CompletableFuture<?>> gates, Executor threads)
      throws IOException {
    to.setTcpNoDelay(true);
    Relay relay = new Relay();
    threads.execute(() -> relay.readAll(from, gates));
    return CompletableFuture.runAsync(() -> relay.writeAll(to), threads);
  }

  private void readAll(Socket from, Function<byte[], CompletableFuture<?>> gates) {
    byte[] buffer = new byte[READ_BYTES];
    try {
      byte[] bytes;
      do {
        bytes = Arrays.copyOf(buffer, read(from, buffer));
        waiting.put(new Chunk(bytes, gates.apply(bytes)));
      } while (bytes.length > 0);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void writeAll(Socket to) {
    try {
      Chunk chunk;
      do {
        chunk = waiting.take();
        chunk.gate.join();
        write(to, chunk.bytes);
      } while (chunk.bytes.length > 0);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static int read(Socket from, byte[] buffer) {
    try {
      return Math.max(0, from.getInputStream().read(buffer));
    } catch (IOException reset) {
      return 0;
    }
  }

  private static void write(Socket to, byte[] bytes) {
    try {
      if (bytes.length == 0) {
        to.shutdownOutput();
      } else {
        to.getOutputStream().write(bytes);
      }
    } catch (IOException receiverGone) {
      // Only these bytes are lost: the other direction may still hold some to deliver.
    }
  }
}
