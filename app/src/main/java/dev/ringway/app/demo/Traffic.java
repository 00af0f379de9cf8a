package dev.ringway.app.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ringway.app.admin.Json;
import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.net.URLConnection;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/**
 * Reads feeds through the edge at a steady rate, or as near to it as the machine allows. Each
 * instance draws the same sequence of users. A request that fails ends the demo.
 */
final class Traffic implements AutoCloseable {
  /** The exponent of Zipf's law: of 1,000 users, the first 100 get half of the requests. */
  static final double SKEW = 0.8;

  private static final int CONNECTIONS = 16;
  private static final int TIMEOUT_MILLIS = 60_000;
  private static final long SEED = 1;

  /** After a longer stall, the requests that it held up are not made up for in a burst. */
  private static final long MAX_LAG_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

  static {
    // The JDK would keep only five open.
    System.setProperty("http.maxConnections", Integer.toString(CONNECTIONS));
  }

  record Feed(Instant loadedAt) {}

  private record Load(int user, Instant at) {}

  private final URI site;
  private final long intervalNanos;
  private final double[] cumulativeWeights;
  private final Random random = new Random(SEED);
  private final Set<Load> loadsSeen = ConcurrentHashMap.newKeySet();
  private final Semaphore idleConnections = new Semaphore(CONNECTIONS);
  private final ExecutorService senders = Executors.newFixedThreadPool(CONNECTIONS);
  private volatile boolean hasFailed;

  Traffic(URI site, int users, int rate) {
    this.site = site;
    intervalNanos = TimeUnit.SECONDS.toNanos(1) / rate;
    cumulativeWeights =
        IntStream.rangeClosed(1, users).mapToDouble(i -> Math.pow(i, -SKEW)).toArray();
    Arrays.parallelPrefix(cumulativeWeights, Double::sum);
  }

  int users() {
    return cumulativeWeights.length;
  }

  /** Returns the users who read next, without end. */
  IntStream skewedUsers() {
    return IntStream.generate(
        () -> {
          double draw = random.nextDouble() * cumulativeWeights[users() - 1];
          int found = Arrays.binarySearch(cumulativeWeights, draw);
          return found < 0 ? -found : found + 1;
        });
  }

  /** Reads these users' feeds, and returns once all have been answered. */
  List<Read> read(IntStream users) throws IOException, InterruptedException {
    List<Future<Read>> sent = new ArrayList<>();
    long dueNanos = System.nanoTime();
    for (Iterator<Integer> each = users.iterator(); !hasFailed && each.hasNext(); ) {
      int user = each.next();
      LockSupport.parkNanos(dueNanos - System.nanoTime());
      idleConnections.acquire();
      sent.add(senders.submit(() -> readFeed(user)));
      dueNanos = Math.max(dueNanos + intervalNanos, System.nanoTime() - MAX_LAG_NANOS);
    }
    List<Read> reads = new ArrayList<>();
    for (Future<Read> answer : sent) {
      try {
        reads.add(answer.get());
      } catch (ExecutionException failure) {
        throw new IOException("a feed could not be read: " + failure.getCause(), failure);
      }
    }
    return reads;
  }

  private Read readFeed(int user) throws IOException {
    try {
      Instant sentAt = Instant.now();
      URLConnection http =
          site.resolve("api/feeds/user" + user).toURL().openConnection(Proxy.NO_PROXY);
      http.setRequestProperty("Accept", "application/json");
      http.setReadTimeout(TIMEOUT_MILLIS);
      try (InputStream body = http.getInputStream()) {
        Instant loadedAt =
            Json.readAnswer(new String(body.readAllBytes(), UTF_8), Feed.class).loadedAt;
        return new Read(user, sentAt, loadedAt, loadsSeen.add(new Load(user, loadedAt)));
      }
    } catch (IOException | RuntimeException failure) {
      hasFailed = true;
      throw failure;
    } finally {
      idleConnections.release();
    }
  }

  @Override
  public void close() {
    senders.shutdownNow();
  }
}
