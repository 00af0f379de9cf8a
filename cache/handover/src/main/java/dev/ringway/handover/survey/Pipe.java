package dev.ringway.handover.survey;

import dev.ringway.pool.Pool;
import dev.ringway.protocol.Output;
import dev.ringway.ring.Server;
import dev.ringway.transport.ClientTls;
import dev.ringway.transport.Connection;
import dev.ringway.transport.Loop;
import dev.ringway.transport.Session;
import java.time.Duration;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A socket whose calls block, for one thread that is not the loop's. Only time spent waiting for
 * input counts as the server's silence, and input that is not taken soon stops the reading.
 */
final class Pipe implements AutoCloseable {
  private static final String CLOSED_BY_SERVER = "it closed the connection";
  private static final int READ_AHEAD_BYTES = 256 << 10;
  private static final int MAX_REPLY_BYTES = 64 << 20;

  /** Waits are counted in slices, so that a pause of this process costs the server only one. */
  private static final long SLICE_MILLIS = 100;

  private final Loop loop;
  private final Object lock = new Object();

  // Shared with the loop, under the lock.
  private final Output arrived = new Output();
  private @Nullable Connection connection;
  private @Nullable String ended;

  private byte[] bytes = new byte[4096];
  private int from;
  private int to;

  Pipe(Server server, @Nullable ClientTls tls, Loop loop, Duration patience) {
    this.loop = loop;
    loop.connect(
        Pool.addressOf(server), tls, /* keepAlive= */ true, patience, Receiver::new, this::end);
    synchronized (lock) {
      for (long waited = 0; connection == null; waited += SLICE_MILLIS) {
        waitASlice(waited, patience);
      }
    }
  }

  /** Sends a copy of the output. */
  void send(Output out) {
    byte[] copy = Arrays.copyOf(out.bytes(), out.size());
    onLoop(open -> open.sendWithLastByteApart(copy, 0, copy.length));
  }

  /** The input that has not been used lies between {@link #from} and {@link #to}. */
  byte[] bytes() {
    return bytes;
  }

  int from() {
    return from;
  }

  int to() {
    return to;
  }

  /** Marks input as used. It stays in place until the next {@link #readMore}. */
  void use(int length) {
    from += length;
  }

  void readMore(Duration patience) {
    Waits.checkInterrupt();
    synchronized (lock) {
      for (long waited = 0; arrived.size() == 0; waited += SLICE_MILLIS) {
        waitASlice(waited, patience);
      }
      makeRoom(arrived.size());
      System.arraycopy(arrived.bytes(), 0, bytes, to, arrived.size());
      to += arrived.size();
      if (arrived.size() >= READ_AHEAD_BYTES) {
        onLoop(Connection::resume);
      }
      arrived.clear();
    }
  }

  boolean hasEnded() {
    synchronized (lock) {
      return ended != null;
    }
  }

  boolean wasClosedByServer() {
    synchronized (lock) {
      return CLOSED_BY_SERVER.equals(ended);
    }
  }

  @Override
  public void close() {
    end("the connection was closed");
    onLoop(Connection::close);
  }

  private void makeRoom(int more) {
    int kept = to - from;
    if (kept + more > MAX_REPLY_BYTES) {
      throw fail("it sent a reply of more than " + (MAX_REPLY_BYTES >> 20) + " MiB");
    }
    byte[] target = kept + more > bytes.length ? new byte[2 * (kept + more)] : bytes;
    System.arraycopy(bytes, from, target, 0, kept);
    bytes = target;
    from = 0;
    to = kept;
  }

  @SuppressWarnings("WaitNotInLoop") // the callers loop
  private void waitASlice(long waitedMillis, Duration patience) {
    if (ended != null) {
      throw new AccessException(ended);
    }
    if (waitedMillis >= patience.toMillis()) {
      throw fail("it was silent for " + patience.toSeconds() + " s");
    }
    try {
      lock.wait(SLICE_MILLIS);
    } catch (InterruptedException e) {
      close();
      throw Waits.interrupted();
    }
  }

  private AccessException fail(String cause) {
    close();
    return new AccessException(cause);
  }

  private void end(String cause) {
    synchronized (lock) {
      ended = ended == null ? cause : ended;
      lock.notifyAll();
    }
  }

  private void onLoop(Consumer<Connection> action) {
    synchronized (lock) {
      Connection open = connection;
      if (open != null) {
        loop.execute(() -> action.accept(open));
      }
    }
  }

  private final class Receiver implements Session {
    private final Connection socket;

    Receiver(Connection socket) {
      this.socket = socket;
      socket.limitReceiveBuffer(4 * READ_AHEAD_BYTES);
      synchronized (lock) {
        connection = socket;
        if (ended != null) {
          onLoop(Connection::close);
        }
        lock.notifyAll();
      }
    }

    @Override
    public int received(byte[] input, int start, int end) {
      synchronized (lock) {
        int taken = Math.min(end - start, READ_AHEAD_BYTES);
        arrived.write(input, start, taken);
        if (arrived.size() >= READ_AHEAD_BYTES) {
          socket.pause();
        }
        lock.notifyAll();
        return start + taken;
      }
    }

    @Override
    public void inputEnded() {
      closed();
      socket.close();
    }

    @Override
    public void broken(String cause) {
      end(cause);
    }

    @Override
    public void closed() {
      end(CLOSED_BY_SERVER);
    }
  }
}
