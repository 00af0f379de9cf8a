package dev.ringway.benchmarks.load;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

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
    InetSocketAddress server = new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
    Codec codec = protocol.codec(data, shape.keysPerRead());
    selector = Selector.open();
    for (int i = 0; i < shape.connections(); i++) {
      SocketChannel channel = SocketChannel.open(server);
      channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
      connections.add(new Connection(channel, selector, codec, shape, data.valueBytes()));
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
        throw new BadReplyException("no reply for " + SILENCE_LIMIT.toSeconds() + " s");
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
