package dev.ringway.writebehind;

import static java.util.stream.Collectors.groupingBy;

import dev.ringway.client.Cache;
import dev.ringway.client.Cached;
import dev.ringway.writebehind.Command.Barrier;
import dev.ringway.writebehind.Command.Write;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;

/**
 * Brings ledgers and cache in line with a batch that is done with.
 *
 * <p>A put that returned has left the cache right. One that failed or died on the way may have
 * reached the queue all the same, after a load had cached the old row. Failures here are not
 * retried, so that the database gets its writes while the ring is down. The client logs them, and
 * repeats a failed invalidation when the server is back.
 *
 * @param cache the entries as they are stored, by the text of their keys
 */
record Reconciler(Ledgers ledgers, Cache<String, byte[]> cache) {
  /**
   * @param latest one write for each key of the batch
   * @param stored the digests of the keys for which that write went into the database
   */
  void reconcile(List<Command> batch, Collection<Write> latest, Set<String> stored) {
    Map<Integer, List<Write>> writes = latest.stream().collect(groupingBy(Write::bucket));
    List<CompletableFuture<?>> work = new ArrayList<>();
    batch.stream()
        .collect(groupingBy(Command::bucket))
        .forEach(
            (bucket, commands) ->
                work.add(
                    reconcile(
                        bucket,
                        commands,
                        writes.getOrDefault(bucket, List.of()),
                        write -> stored.contains(write.key().digest()))));
    allOf(work).exceptionally(ringIsDown -> null).join();
  }

  private CompletableFuture<?> reconcile(
      int bucket, List<Command> commands, List<Write> writes, Predicate<Write> isStored) {
    return ledgers
        .change(bucket, ledger -> settle(ledger, commands, writes))
        .exceptionally(unreachable -> writes)
        .thenCompose(
            last ->
                allOf(
                    last.stream()
                        .map(write -> isStored.test(write) ? dropIfOther(write) : drop(write))
                        .toList()));
  }

  /** Returns the writes that no later one follows. The cache holds the later value of the rest. */
  private static List<Write> settle(Ledger ledger, List<Command> commands, List<Write> writes) {
    for (Command command : commands) {
      if (command instanceof Barrier barrier) {
        ledger.passed(barrier);
      }
    }
    return writes.stream().filter(write -> ledger.stored(write.key(), write.version())).toList();
  }

  /** A miss is dropped too, since it may be the lease of a load that has read the old row. */
  private CompletableFuture<Void> dropIfOther(Write write) {
    return cache
        .lookupAsync(write.key().text())
        .thenCompose(
            cached ->
                cached != null && agrees(cached, write) ? CompletableFuture.allOf() : drop(write));
  }

  private static boolean agrees(Cached<byte[]> cached, Write write) {
    return Arrays.equals(cached.value(), write.value());
  }

  private CompletableFuture<Void> drop(Write write) {
    return cache.invalidateAsync(write.key().text());
  }

  private static CompletableFuture<Void> allOf(List<? extends CompletableFuture<?>> futures) {
    return CompletableFuture.allOf(futures.toArray(CompletableFuture<?>[]::new));
  }
}
