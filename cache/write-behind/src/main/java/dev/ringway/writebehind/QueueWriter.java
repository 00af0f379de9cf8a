package dev.ringway.writebehind;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.ringway.client.QueuedWriter;
import dev.ringway.client.codec.Codec;
import dev.ringway.client.codec.Codecs;
import dev.ringway.messaging.MessageTarget;
import dev.ringway.messaging.OutgoingMessage;
import dev.ringway.messaging.ResultTimeoutException;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Puts writes into the queue, and holds a load back while its key may have one there. */
record QueueWriter<K, V>(
    MessageTarget<Command> queue,
    Ledgers ledgers,
    Codec<K> keys,
    Codec<V> values,
    Duration flushTimeout,
    Clock clock)
    implements QueuedWriter<K, V> {

  @Override
  public void write(K userKey, @Nullable V value) throws Exception {
    Key key = Key.of(keys.encode(userKey));
    byte[] bytes = value == null ? null : values.encode(value);
    Ledger.Listing listing =
        await(ledgers.change(key.bucket(), ledger -> ledger.beginWrite(key, clock.instant())));
    await(message(new Command.Write(key, listing.version(), bytes)).send());
    Ledger.Listing last = await(ledgers.change(key.bucket(), it -> it.endWrite(key, listing)));
    if (last.round() == 0) {
      completeInBackground(key.bucket(), Ledger::isNew);
    }
  }

  @Override
  public void flush(Set<? extends K> userKeys) throws Exception {
    List<Key> wanted = userKeys.stream().map(keys::encode).map(Key::of).toList();
    Map<Integer, Ledger> found =
        ledgers.read(wanted.stream().map(Key::bucket).collect(Collectors.toSet()));
    CompletableFuture<?>[] barriers =
        wanted.stream()
            .filter(
                key ->
                    !found.containsKey(key.bucket()) || !found.get(key.bucket()).provesStored(key))
            .map(Key::bucket)
            .distinct()
            .map(this::awaitBarrier)
            .toArray(CompletableFuture<?>[]::new);
    try {
      await(CompletableFuture.allOf(barriers));
    } catch (ResultTimeoutException late) {
      throw new ResultTimeoutException(
          "the key may have a write in queue '%s', which did not drain within %d ms; see that a drainer runs and keeps up"
              .formatted(queue.name(), flushTimeout.toMillis()));
    }
  }

  /** While the ledger's server is down, the barrier still tells this load what it needs. */
  private CompletableFuture<?> awaitBarrier(int bucket) {
    return ledgers
        .change(bucket, ledger -> ledger.beginRound(bucket))
        .exceptionally(unreachable -> new Command.Barrier(bucket, 0, 0))
        .thenCompose(barrier -> message(barrier).request(Codecs.bytes(), flushTimeout));
  }

  /** Completes the ledgers before there is a backlog that the first loads would wait behind. */
  void warmUp() {
    for (int bucket = 0; bucket < Key.BUCKETS; bucket++) {
      completeInBackground(bucket, ledger -> !ledger.isComplete());
    }
  }

  /** If this fails, the bucket's next load sends a barrier itself. */
  private void completeInBackground(int bucket, Predicate<Ledger> isDue) {
    CompletableFuture<?> unused =
        ledgers
            .change(bucket, it -> Optional.of(it).filter(isDue).map(due -> due.beginRound(bucket)))
            .thenCompose(
                barrier -> barrier.map(it -> message(it).send()).orElse(completedFuture("")));
  }

  private OutgoingMessage message(Command command) {
    return queue.message(command).key(Integer.toString(command.bucket()));
  }

  private static <T> T await(CompletableFuture<T> step) throws Exception {
    try {
      return step.get();
    } catch (ExecutionException failure) {
      throw failure.getCause() instanceof Exception cause ? cause : failure;
    }
  }
}
