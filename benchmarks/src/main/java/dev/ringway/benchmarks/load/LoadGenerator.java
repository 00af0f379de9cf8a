package dev.ringway.benchmarks.load;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.channels.ByteChannel;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Drives a server on a loopback port from the calling thread, and allocates nothing per request.
 *
 * <p>The loop is closed: a connection waits for all the replies to a batch before it sends the
 * next. A request's latency runs from the sending of its batch to the read that completes its
 * reply. The first error reply or wrong byte ends the run with a {@link BadReplyException}.
 */
public final class LoadGenerator implements AutoCloseable {
  private static final Duration SILENCE_LIMIT = Duration.ofSeconds(10);
  private static final Duration RUN_LIMIT = Duration.ofHours(1);

  private final Selector selector;
  private final List<Connection> connections = new ArrayList<>();

  public LoadGenerator(int port, Protocol protocol, Dataset data, Shape shape) throws IOException {
    this(new Target(port, protocol), data, shape);
  }

  public LoadGenerator(Target target, Dataset data, Shape shape) throws IOException {
    var server = new InetSocketAddress(InetAddress.getLoopbackAddress(), target.port());
    Codec codec = target.protocol().codec(data, shape.keysPerRead());
    selector = Selector.open();
    for (int i = 0; i < shape.connections(); i++) {
      SocketChannel socket = SocketChannel.open(server);
      socket.setOption(StandardSocketOptions.TCP_NODELAY, true);
      ByteChannel channel = greet(socket, target, codec);
      SelectionKey key = socket.configureBlocking(false).register(selector, SelectionKey.OP_READ);
      connections.add(new Connection(channel, key, codec, shape, data));
    }
  }

  /** Runs until the traffic ends. */
  public Tally run(Traffic traffic) throws IOException {
    return run(traffic, RUN_LIMIT);
  }

  /** Sends for this long at most, and returns when every request has its reply. */
  public Tally run(Traffic traffic, Duration duration) throws IOException {
    Run run = new Run(traffic, System.nanoTime() + duration.toNanos());
    for (Connection connection : connections) {
      run.waiting += connection.sendBatch(traffic) ? 1 : 0;
    }
    while (run.waiting > 0) {
      if (selector.select(run::serve, SILENCE_LIMIT.toMillis()) == 0) {
        throw silence();
      }
    }
    return run.tally;
  }

  @Override
  public void close() throws IOException {
    for (SelectionKey key : selector.keys()) {
      key.channel().close();
    }
    selector.close();
  }

  private static ByteChannel greet(SocketChannel socket, Target target, Codec codec)
      throws IOException {
    // A channel that blocks has no timeout of its own.
    CompletableFuture<Boolean> greeted = new CompletableFuture<>();
    var unused =
        greeted
            .completeOnTimeout(false, SILENCE_LIMIT.toSeconds(), TimeUnit.SECONDS)
            .thenAccept(inTime -> closeUnless(inTime, socket));
    try {
      ByteChannel channel = target.over(socket);
      codec.greet(channel);
      greeted.complete(true);
      return channel;
    } catch (ClosedChannelException closedHere) {
      throw silence();
    }
  }

  private static void closeUnless(boolean inTime, SocketChannel socket) {
    try {
      if (!inTime) {
        socket.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static BadReplyException silence() {
    return new BadReplyException("no reply for " + SILENCE_LIMIT.toSeconds() + " s");
  }

  private static final class Run {
    final Traffic traffic;
    final long deadlineNanos;
    final Tally tally;
    int waiting;

    Run(Traffic traffic, long deadlineNanos) {
      this.traffic = traffic;
      this.deadlineNanos = deadlineNanos;
      this.tally = new Tally(traffic);
    }

    void serve(SelectionKey key) {
      Connection connection = (Connection) key.attachment();
      try {
        if (connection.advance(tally)
            && (System.nanoTime() - deadlineNanos > 0 || !connection.sendBatch(traffic))) {
          waiting--;
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
