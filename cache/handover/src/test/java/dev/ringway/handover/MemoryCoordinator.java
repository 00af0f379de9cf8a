package dev.ringway.handover;

import dev.ringway.cluster.Progress;
import dev.ringway.cluster.RingRecord;
import dev.ringway.pool.Membership;
import dev.ringway.ring.change.RingState;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** A coordinator in this process, from which a test can cut one party off. */
final class MemoryCoordinator implements AutoCloseable {
  private final ScheduledExecutorService renewals = Executors.newSingleThreadScheduledExecutor();
  private final List<Entry> entries = new CopyOnWriteArrayList<>();
  private volatile RingState state;
  private volatile long rate = RingRecord.DEFAULT_RATE;
  private volatile Progress progress = Progress.NONE;

  @SuppressWarnings("FutureReturnValueIgnored")
  MemoryCoordinator(RingState first) {
    state = first;
    renewals.scheduleWithFixedDelay(
        () -> entries.forEach(Entry::renew), 0, 50, TimeUnit.MILLISECONDS);
  }

  RingState state() {
    return state;
  }

  Entry join(Membership membership) {
    Entry entry = new Entry(membership);
    entries.add(entry);
    return entry;
  }

  private synchronized boolean store(RingState next) {
    boolean follows = next.epoch() == state.epoch() + 1;
    if (follows) {
      state = next;
      entries.forEach(entry -> entry.membership.learn(next));
    }
    return follows;
  }

  @Override
  public void close() {
    renewals.shutdownNow();
  }

  final class Entry implements RingRecord {
    private final Membership membership;

    private Entry(Membership membership) {
      this.membership = membership;
    }

    /** Ends its registration, its candidacy and its renewals. */
    void cutOff() {
      entries.remove(this);
    }

    private void renew() {
      long sent = System.nanoTime();
      membership.renewByCoordinator(state, sent);
    }

    @Override
    public CompletableFuture<RingState> read() {
      return CompletableFuture.completedFuture(state);
    }

    @Override
    public CompletableFuture<Boolean> replace(RingState next) {
      return CompletableFuture.completedFuture(isConnected() && store(next));
    }

    @Override
    public void standForElection() {}

    @Override
    public void leaveElection() {
      cutOff();
    }

    @Override
    public boolean isElected() {
      return entries.indexOf(this) == 0;
    }

    @Override
    public boolean isConnected() {
      return entries.contains(this);
    }

    @Override
    public long lowestAcknowledged() {
      return entries.stream().mapToLong(entry -> entry.membership.acknowledged()).min().orElse(0);
    }

    @Override
    public int parties() {
      return entries.size();
    }

    @Override
    public long rate() {
      return rate;
    }

    @Override
    public CompletableFuture<Void> setRate(long keysPerSecond) {
      rate = keysPerSecond;
      return CompletableFuture.completedFuture(null);
    }

    @Override
    public Progress progress() {
      return progress;
    }

    @Override
    public void publish(Progress published) {
      progress = published;
    }
  }
}
