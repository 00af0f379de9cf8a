package dev.ringway.app.stats;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.ringway.app.admin.Askers;
import dev.ringway.router.PoolFigures;
import dev.ringway.transport.Address;
import dev.ringway.transport.Connection;
import dev.ringway.transport.EventLoops;
import dev.ringway.transport.ListenSettings;
import dev.ringway.transport.Listener;
import dev.ringway.transport.Session;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Sends each connection one report, whatever it sends itself, and closes it. */
public final class StatsPort implements AutoCloseable {
  public static final int DEFAULT_PORT = 22222;

  private static final int MAX_CONNECTIONS = 64;
  private static final Duration SEND_LIMIT = Duration.ofSeconds(10);

  /**
   * Where to listen.
   *
   * @param isAskedFor whether the user named it; if not, a router runs on when the port is taken
   */
  public record Settings(Address.Tcp address, boolean isAskedFor) {}

  private final Supplier<List<PoolFigures>> figures;
  private final Instant startedAt = Instant.now();
  private final Listener listener;
  private CompletableFuture<byte[]> latest = CompletableFuture.completedFuture(new byte[0]);

  /** Starts serving, or throws {@code ListenException}. */
  public StatsPort(Address address, Supplier<List<PoolFigures>> figures, EventLoops loops) {
    this.figures = figures;
    ListenSettings settings =
        new ListenSettings(
            address,
            MAX_CONNECTIONS,
            MAX_CONNECTIONS,
            /* reusePort= */ false,
            /* keepAlive= */ false,
            /* socketPermissions= */ 0);
    listener = Listener.open(settings, loops, this::greet);
  }

  public Address address() {
    return listener.address();
  }

  @SuppressWarnings("FutureReturnValueIgnored") // the connection is closed in time either way
  private Session greet(Connection client) {
    client.loop().after(SEND_LIMIT, client::close);
    nextReport().thenAcceptAsync(report -> sendAndEnd(client, report), client.loop());
    return new Deaf();
  }

  /** It is written away from the threads that serve clients. Those who come meanwhile share it. */
  private synchronized CompletableFuture<byte[]> nextReport() {
    if (latest.isDone()) {
      latest =
          CompletableFuture.supplyAsync(
              () -> TwemproxyStats.report(figures.get(), startedAt).getBytes(US_ASCII),
              Askers.THREADS);
    }
    return latest;
  }

  private static void sendAndEnd(Connection client, byte[] report) {
    if (!client.isClosing()) {
      client.send(report, 0, report.length);
      client.finish();
    }
  }

  @Override
  public void close() {
    listener.close();
  }

  private static final class Deaf implements Session {
    @Override
    public int received(byte[] bytes, int from, int to) {
      return to;
    }

    @Override
    public void inputEnded() {}
  }
}
