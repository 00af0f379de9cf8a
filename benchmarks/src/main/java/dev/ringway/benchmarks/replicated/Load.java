package dev.ringway.benchmarks.replicated;

import dev.ringway.benchmarks.replicated.Tier.Server;
import dev.ringway.benchmarks.report.Unit;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** Callers that read or write random keys, each waiting for its answer. Every read is checked. */
enum Load {
  READS("reads", 16, Unit.KEYS_PER_CPU_SECOND),
  WRITES("writes", 16, Unit.KEYS_PER_CPU_SECOND),
  WRITE_LATENCY("write-latency", 1, Unit.MICROSECONDS);

  private static final int VALUE_BYTES = 1_000;
  private static final List<String> KEYS =
      IntStream.range(0, 50_000).mapToObj(item -> "item:%010d".formatted(item)).toList();

  final String label;
  final Unit unit;
  private final int callers;

  Load(String label, int callers, Unit unit) {
    this.label = label;
    this.callers = callers;
    this.unit = unit;
  }

  static void fill(Server server) {
    IntStream.range(0, KEYS.size()).forEach(item -> write(server, item));
  }

  /** Callers are dealt out from the last server, so that a lone one is not the coordinator's. */
  double measure(Tier tier, Duration duration) {
    List<Server> servers = tier.servers();
    Duration cpuBefore = cpuOf(tier);
    long start = System.nanoTime();
    long deadline = start + duration.toNanos();
    List<CompletableFuture<Long>> running =
        IntStream.range(0, callers)
            .mapToObj(caller -> servers.get(servers.size() - 1 - caller % servers.size()))
            .map(
                server ->
                    CompletableFuture.supplyAsync(
                        () -> callUntil(deadline, server), task -> new Thread(task).start()))
            .toList();
    long calls = running.stream().mapToLong(CompletableFuture::join).sum();
    return unit == Unit.MICROSECONDS
        ? (System.nanoTime() - start) / 1e3 / calls
        : calls * 1e9 / cpuOf(tier).minus(cpuBefore).toNanos();
  }

  private long callUntil(long deadline, Server server) {
    SplittableRandom random = new SplittableRandom(deadline + Thread.currentThread().hashCode());
    long calls = 0;
    do {
      int item = random.nextInt(KEYS.size());
      if (this == READS) {
        read(server, item);
      } else {
        write(server, item);
      }
      calls++;
    } while (System.nanoTime() < deadline);
    return calls;
  }

  private static void read(Server server, int item) {
    byte[] value = server.get().apply(KEYS.get(item));
    if (value == null || value.length != VALUE_BYTES || ByteBuffer.wrap(value).getInt() != item) {
      throw new IllegalStateException("a missing or wrong value for " + KEYS.get(item));
    }
  }

  private static void write(Server server, int item) {
    server.put().accept(KEYS.get(item), ByteBuffer.allocate(VALUE_BYTES).putInt(item).array());
  }

  private static Duration cpuOf(Tier tier) {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow().plus(tier.otherCpu());
  }
}
