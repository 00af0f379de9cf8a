package dev.ringway.handover;

import dev.ringway.handover.move.Key;
import dev.ringway.handover.move.Outcome;
import dev.ringway.handover.survey.AccessException;
import dev.ringway.handover.survey.ServerAccess;
import dev.ringway.transport.Loop;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One listing of a server's keys, on a worker thread, which hands those that it picks to the
 * handover's loop in batches.
 */
final class KeyPass implements ServerAccess.KeyVisitor {
  /** Chooses keys, which are lent for the call. */
  interface Picker {
    boolean picks(byte[] key, int offset, int length);
  }

  private final Loop loop;
  private final Throttle throttle;
  private final Picker picker;
  private final BiConsumer<Key, Outcome> job;
  private final Semaphore batchesEnded = new Semaphore(0);
  private final AtomicLong found = new AtomicLong();
  private List<Key> keys = new ArrayList<>();
  private int batchSize;
  private int batches;
  private volatile @Nullable String failure;

  KeyPass(Loop loop, Throttle throttle, Picker picker, BiConsumer<Key, Outcome> job) {
    this.loop = loop;
    this.throttle = throttle;
    this.picker = picker;
    this.job = job;
    batchSize = throttle.batchSize();
  }

  /** Returns how many keys were there to work on, or throws if the work on any failed. */
  long run(ServerAccess server) throws InterruptedException {
    server.listKeys(this);
    handOver();
    batchesEnded.acquire(batches);
    if (failure != null) {
      throw new AccessException(failure);
    }
    return found.get();
  }

  @Override
  public void visit(int database, byte[] bytes, int offset, int length) {
    if (picker.picks(bytes, offset, length)) {
      keys.add(new Key(database, bytes, offset, length));
      if (keys.size() >= batchSize) {
        try {
          handOver();
        } catch (InterruptedException newEpoch) {
          Thread.currentThread().interrupt();
          throw new AccessException("the ring has moved on");
        }
      }
    }
  }

  private void handOver() throws InterruptedException {
    if (!keys.isEmpty()) {
      throttle.acquire(keys.size());
      loop.execute(new Batch(keys));
      batches++;
      batchSize = throttle.batchSize();
      keys = new ArrayList<>(batchSize);
    }
  }

  /** Runs on the loop. One key that cannot move does not keep the others from moving. */
  private final class Batch implements Runnable, Outcome {
    private final List<Key> members;
    private int ended;
    private int present;
    private long allBytes;
    private long largestBytes;

    Batch(List<Key> members) {
      this.members = members;
    }

    @Override
    public void run() {
      members.forEach(key -> job.accept(key, this));
    }

    @Override
    public void succeeded(long bytes) {
      present += bytes > 0 ? 1 : 0;
      allBytes += bytes;
      largestBytes = Math.max(largestBytes, bytes);
      if (++ended == members.size()) {
        found.addAndGet(present);
        throttle.done(ended, allBytes, largestBytes);
        batchesEnded.release();
      }
    }

    @Override
    public void failed(String reason) {
      failure = reason;
      succeeded(0);
    }
  }
}
