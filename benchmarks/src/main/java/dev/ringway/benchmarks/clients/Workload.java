package dev.ringway.benchmarks.clients;

import dev.ringway.benchmarks.clients.Adapter.Pending;
import dev.ringway.benchmarks.load.Shape;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.function.IntFunction;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** One thread's calls for one order. Every value is checked. */
final class Workload implements Callable<Workload.Done> {
  record Done(long keys, Histogram latencyNanos) {}

  static final int SIGNIFICANT_DIGITS = 2;

  private static final int NO_READ = -1;

  private final Adapter client;
  private final Items items;
  private final Order order;
  private final long deadlineNanos;
  private final SplittableRandom random = new SplittableRandom();

  Workload(Adapter client, Items items, Order order, long deadlineNanos) {
    this.client = client;
    this.items = items;
    this.order = order;
    this.deadlineNanos = deadlineNanos;
  }

  @Override
  public Done call() throws Exception {
    Shape shape = order.shape();
    Histogram latency = new Histogram(SIGNIFICANT_DIGITS);
    long keys = 0;
    long now = System.nanoTime();
    do {
      long start = now;
      keys += shape.depth() > 1 ? window(shape.depth()) : blocking(shape.keysPerRead());
      now = System.nanoTime();
      latency.recordValue(now - start);
    } while (now - deadlineNanos < 0);
    return new Done(keys, latency);
  }

  private int blocking(int keysPerRead) throws Exception {
    List<String> keys = items.keys();
    int first = random.nextInt(keys.size() - keysPerRead + 1);
    if (!reads()) {
      client.put(keys.get(first), items.value(first));
      return 1;
    }
    if (keysPerRead == 1) {
      items.check(first, client.get(keys.get(first)));
    } else {
      IntFunction<byte @Nullable []> found =
          client.getAll(keys.subList(first, first + keysPerRead));
      for (int i = 0; i < keysPerRead; i++) {
        items.check(first + i, found.apply(i));
      }
    }
    return keysPerRead;
  }

  private int window(int calls) throws Exception {
    Pending<?>[] pending = new Pending<?>[calls];
    int[] read = new int[calls];
    for (int i = 0; i < calls; i++) {
      int item = random.nextInt(items.keys().size());
      String key = items.keys().get(item);
      read[i] = reads() ? item : NO_READ;
      pending[i] =
          read[i] == NO_READ ? client.beginPut(key, items.value(item)) : client.beginGet(key);
    }
    client.flush();
    // The last one first, so that this thread is woken once.
    for (int i = calls - 1; i >= 0; i--) {
      Object outcome = pending[i].await();
      if (read[i] != NO_READ) {
        items.check(read[i], (byte[]) outcome);
      }
    }
    return calls;
  }

  private boolean reads() {
    return random.nextInt(100) < order.readPercent();
  }
}
