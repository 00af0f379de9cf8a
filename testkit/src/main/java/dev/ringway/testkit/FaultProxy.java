package dev.ringway.testkit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.awaitility.Awaitility.await;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Predicate;

/**
 * A TCP proxy on loopback that delays traffic on demand, as a bad network would. Held bytes arrive
 * in order on {@link #release}, even if their sender has closed meanwhile. Holds add up, and apply
 * to later connections too.
 */
public final class FaultProxy implements AutoCloseable {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
  private static final int BACKLOG = 128;

  private final int target;
  private final ServerSocket listener =
      Unchecked.io(() -> new ServerSocket(Ports.free(), BACKLOG, LOOPBACK));
  private final ExecutorService threads = Executors.newCachedThreadPool(Daemons.named("proxy"));
  private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
  private volatile Hold hold = new Hold();

  /** What is held back until the next release. */
  private static final class Hold {
    final CompletableFuture<Boolean> released = new CompletableFuture<>();
    final List<Predicate<String>> triggers = new CopyOnWriteArrayList<>();
    volatile boolean requests;
    volatile boolean replies;
    volatile boolean caughtBytes;

    CompletableFuture<Boolean> gate(boolean holds, byte[] bytes) {
      if (!holds) {
        return CompletableFuture.completedFuture(true);
      }
      if (bytes.length > 0) {
        caughtBytes = true;
      }
      return released;
    }
  }

  private FaultProxy(int target) {
    this.target = target;
    threads.execute(this::acceptAll);
  }

  /** Starts a proxy in front of a loopback port. */
  public static FaultProxy to(int port) {
    return new FaultProxy(port);
  }

  public int port() {
    return listener.getLocalPort();
  }

  /** Returns {@code host:port}. */
  public String address() {
    return LOOPBACK.getHostAddress() + ":" + port();
  }

  /** Holds all that clients send from now on. */
  public void holdRequests() {
    hold.requests = true;
  }

  /** Holds all that the server sends from now on. */
  public void holdReplies() {
    hold.replies = true;
  }

  /**
   * Holds each connection that sends this text, from the start of the read that contains it. Other
   * connections flow. A text that is split over two reads goes unnoticed.
   */
  public void holdRequestsFrom(String text) {
    holdRequestsIf(read -> read.contains(text));
  }

  /** Like {@link #holdRequestsFrom}, for any test of a read. The read waits for the answer. */
  public void holdRequestsIf(Predicate<String> trigger) {
    hold.triggers.add(trigger);
  }

  /** Lets further connections send the texts. Those that are held stay so until the release. */
  public void holdNoMore() {
    hold.triggers.clear();
  }

  /** Waits until some bytes have been held since the last release, for a minute at most. */
  public void awaitHeld() {
    await("held bytes on the way to or from port " + target)
        .pollInSameThread()
        .dontCatchUncaughtExceptions()
        .pollInterval(Duration.ofMillis(5))
        .atMost(Duration.ofMinutes(1))
        .until(() -> hold.caughtBytes);
  }

  /** Ends every hold, and lets the held bytes go on their way. */
  public synchronized void release() {
    Hold ended = hold;
    hold = new Hold();
    ended.released.complete(true);
  }

  /** Closes both ends of every connection, whose held bytes are lost. Holds stay in force. */
  public void dropConnections() {
    sockets.forEach(this::drop);
  }

  /** Closes the clients' ends only, so that their held bytes still reach the server. */
  public void dropClients() {
    sockets.stream().filter(socket -> socket.getLocalPort() == port()).forEach(this::drop);
  }

  @Override
  public void close() {
    closeQuietly(listener);
    dropConnections();
    release();
    threads.shutdown();
  }

  private void acceptAll() {
    try {
      while (true) {
        connect(listener.accept());
      }
    } catch (IOException listenerClosed) {
      dropConnections();
    }
  }

  private void connect(Socket client) {
    sockets.add(client);
    try {
      Socket server = new Socket(LOOPBACK, target);
      sockets.add(server);
      CompletableFuture<?> unused =
          CompletableFuture.allOf(
                  Relay.start(client, server, this::gateForRequest, threads),
                  Relay.start(server, client, this::gateForReply, threads))
              .thenRun(() -> List.of(client, server).forEach(this::drop));
    } catch (IOException | RuntimeException serverDownOrProxyClosed) {
      drop(client);
    }
  }

  private CompletableFuture<?> gateForRequest(byte[] bytes) {
    Hold now = hold;
    String text = new String(bytes, ISO_8859_1);
    return now.gate(now.requests || now.triggers.stream().anyMatch(each -> each.test(text)), bytes);
  }

  private CompletableFuture<?> gateForReply(byte[] bytes) {
    Hold now = hold;
    return now.gate(now.replies, bytes);
  }

  private void drop(Socket socket) {
    sockets.remove(socket);
    closeQuietly(socket);
  }

  private static void closeQuietly(Closeable socket) {
    try {
      socket.close();
    } catch (IOException alreadyBroken) {
      // It carries nothing more either way.
    }
  }
}
