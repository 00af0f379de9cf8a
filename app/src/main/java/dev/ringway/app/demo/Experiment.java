package dev.ringway.app.demo;

import dev.ringway.app.input.UserException;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;

/** Warms an empty cache of three nodes, adds the fourth under traffic, and counts what was lost. */
record Experiment(Strategy strategy, CacheRing ring, Traffic traffic, Progress progress) {
  private static final double WARM = 0.99;

  /** The warm-up ends after a whole batch, so every strategy starts with the same keys. */
  private static final int BATCH_PER_USER = 2;

  private static final int MAX_BATCHES = 30;

  private record Warmth(List<Read> reads, double hitRate) {
    /** Only a hit proves that a feed was stored. */
    IntStream cachedUsers() {
      return reads.stream().filter(read -> !read.isMiss()).mapToInt(Read::user).distinct();
    }
  }

  Result run(Duration watch) throws IOException, InterruptedException {
    ring.reset(strategy);
    Warmth warmth = warmUp();
    if (strategy != Strategy.HANDOVER) {
      ring.copyGenerationKeys();
    }
    List<Read> reads = new ArrayList<>(warmth.reads);

    progress.say("  adding the fourth node");
    Instant start = Instant.now();
    FutureTask<Duration> resize =
        new FutureTask<>(
            () -> {
              ring.grow(strategy);
              return Duration.between(start, Instant.now());
            });
    new Thread(resize, "ringway-demo-resize").start();
    reads.addAll(traffic.read(traffic.skewedUsers().takeWhile(user -> !resize.isDone())));
    Duration resizeTime = outcomeOf(resize);
    // However slow the machine is, enough requests meet the new ring.
    reads.addAll(traffic.read(traffic.skewedUsers().limit(traffic.users())));
    Instant end = start.plus(watch);
    reads.addAll(
        traffic.read(traffic.skewedUsers().takeWhile(user -> Instant.now().isBefore(end))));
    Timeline timeline = Timeline.of(reads, start, Duration.between(start, Instant.now()));

    // Traffic has put many lost keys back by now, but with a later time in them.
    List<Read> census = traffic.read(warmth.cachedUsers());
    long lost = census.stream().filter(read -> read.loadedAt().isAfter(start)).count();
    progress.say("  %d of %d cached feeds were lost".formatted(lost, census.size()));
    return new Result(
        strategy,
        (double) lost / census.size(),
        census.size(),
        warmth.hitRate,
        resizeTime,
        timeline);
  }

  private Warmth warmUp() throws IOException, InterruptedException {
    List<Read> reads = new ArrayList<>();
    for (int batches = 0; batches < MAX_BATCHES; batches++) {
      List<Read> batch =
          traffic.read(traffic.skewedUsers().limit((long) BATCH_PER_USER * traffic.users()));
      reads.addAll(batch);
      double hitRate = Read.hitRate(batch);
      progress.say(
          "  warming three nodes: hit rate %s after %d requests"
              .formatted(Report.percent(hitRate), reads.size()));
      if (hitRate > WARM) {
        return new Warmth(reads, hitRate);
      }
    }
    throw new UserException("The hit rate did not pass 99%. Run the demo on a less busy machine.");
  }

  private static Duration outcomeOf(FutureTask<Duration> resize) throws InterruptedException {
    try {
      return resize.get();
    } catch (ExecutionException failure) {
      throw failure.getCause() instanceof UserException known
          ? known
          : new UserException("The resize failed: " + failure.getCause() + ". Run it again.");
    }
  }
}
