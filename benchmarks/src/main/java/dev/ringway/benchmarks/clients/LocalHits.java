package dev.ringway.benchmarks.clients;

import java.util.concurrent.Callable;
import org.HdrHistogram.Histogram;

/**
 * Reads of a cache in the process, in passes over all keys. A hit takes less time than reading the
 * clock or comparing a value, so only passes are timed, and one value in each is compared.
 */
record LocalHits(Adapter cache, Items items, long deadlineNanos)
    implements Callable<Workload.Done> {
  @Override
  public Workload.Done call() throws Exception {
    String[] keys = items.keys().toArray(String[]::new);
    Histogram latency = new Histogram(Workload.SIGNIFICANT_DIGITS);
    long passes = 0;
    long now = System.nanoTime();
    do {
      long start = now;
      pass(keys, (int) (passes++ % keys.length));
      now = System.nanoTime();
      latency.recordValue(now - start);
    } while (now - deadlineNanos < 0);
    return new Workload.Done(passes * keys.length, latency);
  }

  private void pass(String[] keys, int compared) throws Exception {
    for (int item = 0; item < keys.length; item++) {
      byte[] found = cache.get(keys[item]);
      if (found == null || item == compared) {
        items.check(item, found);
      }
    }
  }
}
