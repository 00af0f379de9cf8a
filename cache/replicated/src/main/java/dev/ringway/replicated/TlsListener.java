package dev.ringway.replicated;

import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketAddress;
import java.net.SocketException;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.SynchronousQueue;
import org.jgroups.util.DefaultThreadFactory;
import org.jgroups.util.Util;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Hands JGroups only the connections whose peers know the secret. Handshakes run side by side, so a
 * stranger that says nothing does not keep members waiting. When all places are taken, the oldest
 * handshake gives way: a member would have finished it.
 */
final class TlsListener extends ServerSocket {
  private static final Logger LOG = LoggerFactory.getLogger(TlsListener.class);
  static final int MAX_HANDSHAKES = 64;

  private final TlsSockets owner;
  private final BlockingQueue<Socket> authenticated = new SynchronousQueue<>();
  private final Queue<Socket> shaking = new ConcurrentLinkedQueue<>();
  private final Semaphore places = new Semaphore(MAX_HANDSHAKES);
  private final ExecutorService threads =
      Executors.newCachedThreadPool(
          new DefaultThreadFactory("ringway-replicated-accept", true, true));

  TlsListener(TlsSockets owner) throws IOException {
    this.owner = owner;
  }

  @Override
  public void bind(SocketAddress address, int backlog) throws IOException {
    super.bind(address, backlog);
    threads.execute(this::acceptAll);
  }

  /** JGroups interrupts its thread when it closes the listener. */
  @Override
  public Socket accept() throws IOException {
    try {
      return authenticated.take();
    } catch (InterruptedException closing) {
      Thread.currentThread().interrupt();
      throw new SocketException("the listener is closed");
    }
  }

  @Override
  public void close() throws IOException {
    threads.shutdownNow();
    super.close();
  }

  private void acceptAll() {
    while (!isClosed()) {
      TlsSocket socket = new TlsSocket(owner);
      try {
        implAccept(socket);
        takePlace();
        shaking.add(socket);
        threads.execute(() -> authenticate(socket));
      } catch (IOException | InterruptedException | RejectedExecutionException closed) {
        Util.close(socket);
      }
    }
  }

  private void takePlace() throws InterruptedException {
    if (!places.tryAcquire()) {
      Util.close(shaking.poll());
      places.acquire();
    }
  }

  private void authenticate(TlsSocket socket) {
    try {
      socket.handshake(/* isClient= */ false);
      if (shaking.remove(socket)) {
        authenticated.put(socket);
      }
    } catch (IOException | InterruptedException refused) {
      LOG.debug("Refused {}: {}", socket.getRemoteSocketAddress(), refused.toString());
      shaking.remove(socket);
      Util.close(socket);
    } finally {
      places.release();
    }
  }
}
