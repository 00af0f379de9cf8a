package dev.ringway.benchmarks.capacity;

import dev.ringway.benchmarks.load.Request;
import dev.ringway.benchmarks.load.Traffic;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Queue;

/**
 * Replays a trace as an application would: it reads each key, and writes those that miss.
 *
 * <p>It needs a single connection. Reads are pipelined, so a key may be read again before its first
 * miss is known. Such a read is not counted but repeated after the write, where it belongs.
 */
final class CacheAside implements Traffic {
  private final int[] trace;
  private final Queue<Integer> missed = new ArrayDeque<>();
  private final BitSet awaitingWrite = new BitSet();
  private int position;
  private int misses;
  private int repeatedReads;
  private int missedReads;

  CacheAside(int[] trace) {
    this.trace = trace;
  }

  @Override
  public boolean next(Request request) {
    Integer item = missed.poll();
    if (item == null) {
      if (position == trace.length) {
        return false;
      }
      request.read(trace[position++]);
    } else if (awaitingWrite.get(item)) {
      awaitingWrite.clear(item);
      misses++;
      request.offer(item);
    } else {
      repeatedReads++;
      request.read(item);
    }
    return true;
  }

  @Override
  public void missed(int item) {
    missedReads++;
    awaitingWrite.set(item);
    missed.add(item);
  }

  /** As the server sees it, with the repeated reads. */
  double hitRateOfAllReads() {
    return 1 - (double) missedReads / (trace.length + repeatedReads);
  }

  double missRatio() {
    return (double) misses / trace.length;
  }
}
