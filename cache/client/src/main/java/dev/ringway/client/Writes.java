package dev.ringway.client;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A cache's puts and invalidations. Each tells the near copies, and none fails in silence. */
final class Writes<K, V> {
  private final CacheParts<K, V> parts;

  /**
   * Steps that are ready to send.
   *
   * @param refusal why a value cannot be stored, in which case its step removes the old one
   */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  record Batch(Step[] steps, @Nullable RuntimeException refusal, boolean isWholeCache) {}

  Writes(CacheParts<K, V> parts) {
    this.parts = parts;
  }

  Batch put(K key, @Nullable V value, Duration life) {
    byte[] serverKey = touch(key);
    try {
      Put put = parts.put(serverKey, parts.values().entryOf(value, life));
      return new Batch(new Step[] {put}, null, false);
    } catch (RuntimeException cannotBeStored) {
      return new Batch(new Step[] {new Delete(serverKey)}, cannotBeStored, false);
    }
  }

  Batch putAll(Map<? extends K, ? extends V> values, Duration life) {
    List<Step> steps = new ArrayList<>(values.size());
    RuntimeException refusal = null;
    for (Map.Entry<? extends K, ? extends V> pair : values.entrySet()) {
      Batch one = put(pair.getKey(), pair.getValue(), life);
      steps.add(one.steps()[0]);
      refusal = refusal != null ? refusal : one.refusal();
    }
    return new Batch(steps.toArray(new Step[0]), refusal, false);
  }

  Batch invalidate(Collection<? extends K> keys) {
    return new Batch(
        keys.stream().map(this::touch).map(Delete::new).toArray(Step[]::new), null, false);
  }

  Batch invalidateAll() {
    return new Batch(parts.generations().clearing(), null, true);
  }

  /** Returns the server's name for a key that this process changes, and so may have created. */
  byte[] touch(K key) {
    byte[] serverKey = parts.serverKey(key);
    KeyFilter<? super K> filter = parts.settings().filter();
    if (filter != null) {
      filter.add(key);
    }
    return serverKey;
  }

  void call(Batch batch) {
    try {
      parts.engine().call(batch.steps());
    } catch (RuntimeException refused) {
      refused(batch, refused);
      throw refused;
    }
    end(batch);
  }

  CompletableFuture<Void> submit(Batch batch) {
    return parts
        .engine()
        .<@Nullable Void>submit(
            () -> end(batch), refusal -> refused(batch, refusal), batch.steps());
  }

  CompletableFuture<Void> submitAsChore(Batch batch) {
    return parts
        .engine()
        .<@Nullable Void>submitOn(
            parts.workers().chores(),
            () -> end(batch),
            refusal -> refused(batch, refusal),
            batch.steps());
  }

  private void refused(Batch batch, RuntimeException refusal) {
    tellNearCopies(batch);
    parts.tally().writeFailed(refusal);
  }

  private @Nullable Void end(Batch batch) {
    try {
      Engine.requireSuccess(batch.steps());
      if (batch.refusal() != null) {
        throw batch.refusal();
      }
      return null;
    } catch (RuntimeException failure) {
      parts.tally().writeFailed(failure);
      throw failure;
    } finally {
      tellNearCopies(batch);
    }
  }

  private void tellNearCopies(Batch batch) {
    if (batch.isWholeCache()) {
      parts.near().cleared();
    } else {
      for (Step step : batch.steps()) {
        parts.near().changed(step.key);
      }
    }
  }
}
