package dev.ringway.pool;

import dev.ringway.protocol.KeyList;
import dev.ringway.protocol.Message;
import dev.ringway.protocol.Output;
import dev.ringway.protocol.Protocol;
import dev.ringway.protocol.Reply;
import dev.ringway.ring.change.Lease;
import java.util.List;

/**
 * The requests of one link that have no reply yet, oldest first: the overdue ones, the others that
 * were sent, and the unsent. A request belongs to the lease of the last barrier before it.
 */
final class Pipeline {
  private final Protocol protocol;
  private final Conduct conduct;
  private final PoolSettings pool;
  private final Waiting waiting = new Waiting();
  private final CasTokens tokens = new CasTokens();
  private final Outbox outbox = new Outbox(waiting, tokens, this::countMore);
  private final DoomedKeys doomed;
  private final Regrets regrets;
  private final LinkCounts counts = new LinkCounts();
  private Lease newestLease;
  private Lease unsentLease;
  private Lease oldestLease;
  private boolean hasRegrets;
  private int sent;
  private int overdue;

  /** Unlike the other numbers, this counts each get of a {@link MergedGet}. */
  private int unsentRequests;

  /** Replies not yet in {@link #counts}, to requests whose clocks started together. */
  private int uncounted;

  private long uncountedSinceNanos;

  /** Parts two epochs. It waits for its reply however long that takes. */
  private final class Barrier implements ReplyListener {
    final Lease next;
    final ReplyListener observer;

    Barrier(Lease next, ReplyListener observer) {
      this.next = next;
      this.observer = observer;
    }

    @Override
    public void replied(Reply reply) {
      oldestLease = next;
      observer.replied(reply);
    }

    @Override
    public void failed(String reason) {
      oldestLease = next;
      observer.failed(reason);
    }

    @Override
    public ReplyListener timedOut(String reason) {
      return new Barrier(next, observer.timedOut(reason));
    }
  }

  Pipeline(Endpoint endpoint, Conduct conduct, Lease lease) {
    protocol = endpoint.protocol();
    this.conduct = conduct;
    pool = endpoint.pool();
    doomed = new DoomedKeys(DoomedKeys.SPARE_HEAP);
    // Until a greeting tells, any node may be one that saves snapshots.
    doomed.setMayBorrow(pool.backend() == Backend.RINGWAY);
    regrets = new Regrets(doomed);
    newestLease = lease;
    unsentLease = lease;
    oldestLease = lease;
    hasRegrets = isCacheUnder(lease);
  }

  private boolean isCacheUnder(Lease lease) {
    return pool.isCacheIn(lease.view().state());
  }

  void add(KeyList request, ReplyListener listener) {
    outbox.add(request, listener);
    unsentRequests++;
    if (hasRegrets) {
      regrets.watchIfOverwriting(request, waiting.tail() - 1);
    }
  }

  /** The writes among them have not run until the last request is answered. */
  void addTogether(List<? extends KeyList> requests, ReplyListener listener) {
    outbox.sealed().writeWhole(out -> requests.forEach(request -> request.writeTo(out)));
    requests.forEach(request -> waiting.add(listener));
    unsentRequests += requests.size();
    if (hasRegrets) {
      requests.forEach(request -> regrets.watchIfOverwriting(request, waiting.tail() - 1));
    }
  }

  void addOwn(Message request, ReplyListener listener) {
    outbox.addOwn(request, listener);
    unsentRequests++;
  }

  void noteRefused(KeyList request) {
    if (hasRegrets) {
      regrets.refused(request);
    }
  }

  /** Puts later requests under another lease. With no connection to tell, none may be waiting. */
  void enter(Lease next, boolean announces, ReplyListener observer) {
    newestLease = next;
    hasRegrets = isCacheUnder(next);
    if (!hasUnsent()) {
      unsentLease = next;
    }
    if (size() == 0) {
      oldestLease = next;
    }
    if (announces) {
      addBarrier(new Barrier(next, observer));
    }
  }

  private void addBarrier(Barrier barrier) {
    addOwn(out -> conduct.announce(protocol, barrier.next, out), barrier);
  }

  LinkCounts counts() {
    return counts;
  }

  int unsentRequests() {
    return unsentRequests;
  }

  int size() {
    return waiting.size();
  }

  int sent() {
    return sent;
  }

  boolean hasUnsent() {
    return waiting.size() > sent;
  }

  int unsentBytes() {
    return outbox.size();
  }

  boolean hasOverdue() {
    return overdue > 0;
  }

  boolean hasSentInTime() {
    return sent > overdue;
  }

  Lease oldestLease() {
    return oldestLease;
  }

  Lease unsentLease() {
    return unsentLease;
  }

  void startClocks(long nowNanos) {
    waiting.stamp(nowNanos);
    counts.setUnsent(unsentRequests, outbox.sizeWithOpenGet());
  }

  long unsentSinceNanos() {
    return waiting.sinceNanos(sent);
  }

  /** How long the oldest request that is not overdue has waited; 0 if none has begun to. */
  long longestWait(long nowNanos) {
    return waiting.hasBegun(overdue) ? nowNanos - waiting.sinceNanos(overdue) : 0;
  }

  boolean hasAnyInTime() {
    return waiting.size() > overdue;
  }

  /** Counts all as sent, and returns their bytes for the caller to send and clear. */
  Output takeUnsent(long tokenSalt) {
    counts.sent(unsentRequests, outbox.sealed().size());
    return clearUnsent(tokenSalt);
  }

  private Output clearUnsent(long tokenSalt) {
    unsentRequests = 0;
    counts.setUnsent(0, 0);
    sent = waiting.size();
    unsentLease = newestLease;
    Output bytes = outbox.sealed();
    tokens.fillGaps(bytes, tokenSalt);
    return bytes;
  }

  /** Counts the reply that is about to be dealt out. */
  void countReply(long nowNanos) {
    long since = waiting.sinceNanos(0);
    if (since != uncountedSinceNanos) {
      settleCounts(nowNanos);
      uncountedSinceNanos = since;
    }
    uncounted++;
  }

  private void countMore(int requests) {
    uncounted += requests;
  }

  void settleCounts(long nowNanos) {
    if (uncounted > 0) {
      counts.answered(uncounted, Math.max(0, nowNanos - uncountedSinceNanos));
      uncounted = 0;
    }
    if (sent == 0) {
      counts.noneIsUnanswered();
    }
  }

  void replied(Reply reply, long tokenSalt) {
    outbox.noteSizeOf(reply);
    ReplyListener listener = removeOldest();
    listener.replied(tokenSalt == 0 ? reply : tokens.saltFor(listener, reply, tokenSalt));
  }

  /** The oldest request has a reply that does not count. */
  void failOldest(String reason) {
    regretOldest();
    removeOldest().failed(reason);
  }

  /** Dooms the keys that the oldest request was to write or delete. */
  void regretOldest() {
    regrets.answeredBefore(waiting.head());
    regrets.lostBefore(waiting.head() + 1);
  }

  private ReplyListener removeOldest() {
    sent--;
    overdue = Math.max(0, overdue - 1);
    return waiting.removeOldest();
  }

  void endOfReplies() {
    regrets.answeredBefore(waiting.head());
  }

  /** Fails the callers that have waited too long, and queues a delete behind their writes. */
  void timeOut(long timeoutNanos, long nowNanos, String reason) {
    while (overdue < sent && longestWait(nowNanos) >= timeoutNanos) {
      int index = overdue++;
      int requests = MergedGet.requestsOf(waiting.at(index));
      counts.timedOut(requests);
      waiting.replace(index, waiting.at(index).timedOut(reason));
      // What takes the place of a merged get counts as one request.
      counts.forget(requests - 1);
    }
    regrets.lostBefore(waiting.head() + overdue).forEach(this::addDelete);
  }

  /**
   * Returns the callers to fail. The barriers remain, since they must stay behind what was sent.
   */
  List<ReplyListener> dropUnsent() {
    List<ReplyListener> unsent = waiting.removeFrom(sent);
    dropBytes();
    for (ReplyListener listener : unsent) {
      if (listener instanceof Barrier barrier) {
        addBarrier(barrier);
      }
    }
    unsent.removeIf(Barrier.class::isInstance);
    return unsent;
  }

  void failAll(String reason) {
    List<ReplyListener> all = waiting.removeFrom(0);
    dropBytes();
    overdue = 0;
    counts.noneIsUnanswered();
    all.forEach(listener -> listener.failed(reason));
  }

  private void dropBytes() {
    clearUnsent(0).clear();
    regrets.lostBefore(Long.MAX_VALUE);
  }

  boolean hasDeletesToReplay() {
    return !doomed.isEmpty() && hasRegrets;
  }

  /** Whether it is a cache's, and so makes up for writes that fail. */
  boolean hasRegrets() {
    return hasRegrets;
  }

  DoomedKeys doomed() {
    return doomed;
  }

  /** Empties the database, in place of all deletes. */
  void flushDatabase(ReplyListener listener) {
    doomed.clear();
    doomed.forgetUnlisted();
    addOwn(protocol::writeFlush, listener);
    regrets.watchFlush(waiting.tail() - 1);
  }

  void replayDeletes() {
    for (byte[] key : doomed.takeBatch()) {
      addDelete(key);
      regrets.watch(key, 0, key.length, waiting.tail() - 1);
    }
  }

  private void addDelete(byte[] key) {
    addOwn(out -> protocol.writeDelete(key, out), ReplyListener.NOBODY);
  }
}
