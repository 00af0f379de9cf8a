package dev.ringway.dns;

import com.sun.jna.Platform;
import dev.ringway.transport.Address;
import dev.ringway.transport.ListenException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers over UDP on one address, with a thread for each socket. */
final class UdpServer implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(UdpServer.class);
  private static final Duration QUIET = Duration.ofSeconds(10);
  private static final Duration PATIENCE = Duration.ofSeconds(5);
  private static final boolean HAS_BATCHES =
      Platform.isLinux() && Platform.is64Bit() && (Platform.isIntel() || Platform.isARM());

  private record Worker(UdpSocket socket, Thread thread) {}

  private final Address.Tcp address;
  private final Service service;
  private final List<Worker> workers = new ArrayList<>();
  private volatile boolean closed;

  UdpServer(Address.Tcp address, int threads, Service service) {
    this(address, threads, service, HAS_BATCHES);
  }

  UdpServer(Address.Tcp address, int threads, Service service, boolean inBatches) {
    this.address = address;
    this.service = service;
    try {
      InetSocketAddress local =
          new InetSocketAddress(InetAddress.getByName(address.host()), address.port());
      for (int i = 0; i < (inBatches ? threads : 1); i++) {
        start(inBatches ? new BatchSocket(local, threads > 1) : new PlainSocket(local));
      }
    } catch (IOException failed) {
      close();
      throw ListenException.of(address, failed);
    } catch (UnsatisfiedLinkError unloadable) {
      throw new IllegalArgumentException(
          ("Cannot load the library for UDP (%s). Name a folder that may hold programs, with"
                  + " RINGWAY_JAVA_OPTS=-Djna.tmpdir=FOLDER.")
              .formatted(unloadable.getMessage()),
          unloadable);
    }
  }

  private void start(UdpSocket socket) {
    Thread thread = new Thread(() -> serve(socket), "ringway-udp-" + workers.size());
    thread.setDaemon(true);
    workers.add(new Worker(socket, thread));
    thread.start();
  }

  private void serve(UdpSocket socket) {
    Responder responder = new Responder(service);
    long quietUntilNanos = System.nanoTime();
    while (!closed) {
      try {
        socket.exchange(responder);
      } catch (IOException | RuntimeException fault) {
        if (!closed && System.nanoTime() - quietUntilNanos >= 0) {
          LOG.error("Lost queries on {}", address, fault);
          quietUntilNanos = System.nanoTime() + QUIET.toNanos();
        }
      }
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    workers.forEach(worker -> worker.socket.stop());
    try {
      for (Worker worker : workers) {
        worker.thread.join(PATIENCE.toMillis());
        // Else its thread could read from the next socket that gets this number.
        if (!worker.thread.isAlive()) {
          worker.socket.release();
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    workers.clear();
  }
}
