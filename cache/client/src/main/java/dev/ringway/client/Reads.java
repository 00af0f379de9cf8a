package dev.ringway.client;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A caller's first look for keys: among the near copies, and then on the servers. */
final class Reads<K, V> {
  private final CacheParts<K, V> parts;
  private final Engine engine;
  private final Values<V> values;
  private final NearCopies<K, V> near;

  /** What a read came to. {@code hit} is null on a miss. */
  record Sighting<K, V>(Read<K> read, @Nullable Cached<V> hit, boolean isDueForRefresh) {
    /** Whether a loader has work to do. */
    boolean isWanting() {
      return hit == null || isDueForRefresh;
    }
  }

  Reads(CacheParts<K, V> parts) {
    this.parts = parts;
    engine = parts.engine();
    values = parts.values();
    near = parts.near();
  }

  /** After null, {@link #nearCopy} may still have an answer. */
  @Nullable V nearValue(K key) {
    V value = near.lastingValue(key);
    if (value != null) {
      parts.tally().nearHits.increment();
    }
    return value;
  }

  @Nullable Cached<V> nearCopy(K key) {
    Cached<V> copy = near.get(key);
    if (copy != null) {
      parts.tally().nearHits.increment();
    }
    return copy;
  }

  Read<K> begin(K key) {
    Read<K> read = parts.read(key);
    read.ticket = near.readBegins(key, read.key);
    return read;
  }

  /** Begins a read of each key that has no near copy. */
  Bulk<K, V> begin(Collection<? extends K> keys) {
    Bulk<K, V> bulk = new Bulk<>(keys);
    try {
      for (int i = 0; i < bulk.size(); i++) {
        Cached<V> copy = nearCopy(bulk.key(i));
        if (copy == null) {
          bulk.mustRead(i, begin(bulk.key(i)));
        } else {
          bulk.found(i, copy);
        }
      }
    } catch (RuntimeException badKey) {
      giveBackTickets(bulk.steps());
      throw badKey;
    }
    return bulk;
  }

  Sighting<K, V> look(K key) {
    Read<K> read = begin(key);
    call(read);
    return end(read, System.currentTimeMillis());
  }

  void call(Step... reads) {
    try {
      engine.call(reads);
    } catch (RuntimeException refused) {
      giveBackTickets(reads);
      throw refused;
    }
  }

  <T extends @Nullable Object> CompletableFuture<T> submit(Supplier<T> outcome, Step... reads) {
    return engine.submit(outcome, refusal -> giveBackTickets(reads), reads);
  }

  private void giveBackTickets(Step[] reads) {
    for (Step step : reads) {
      if (step instanceof Read<?> read && read.ticket != null) {
        near.readFoundNothing(read.ticket);
      }
    }
  }

  /** Decodes and counts a read that has ended. */
  Sighting<K, V> end(Read<K> read, long now) {
    Cached<V> hit = values.hitIn(read, now);
    values.count(read, hit != null, now);
    Entry entry = hit == null ? null : read.current();
    if (read.ticket != null && hit != null && entry != null) {
      byte[] generationKey = parts.generations().key(entry.generation());
      near.readFound(read.ticket, hit, generationKey, entry.expiresAt() - entry.refreshLead());
    } else if (read.ticket != null) {
      near.readFoundNothing(read.ticket);
    }
    return new Sighting<>(read, hit, entry != null && entry.isDueForRefreshAt(now));
  }

  /** Returns the keys that missed or are due for a refresh. The bulk gets the hits. */
  List<Sighting<K, V>> end(Bulk<K, V> bulk) {
    long now = System.currentTimeMillis();
    List<Sighting<K, V>> wanting = new ArrayList<>();
    for (int i = 0; i < bulk.size(); i++) {
      Read<K> read = bulk.read(i);
      if (read != null) {
        Sighting<K, V> sighting = end(read, now);
        bulk.found(i, sighting.hit());
        if (sighting.isWanting()) {
          wanting.add(sighting);
        }
      }
    }
    return wanting;
  }

  /** Ends a read that no load follows. */
  @Nullable Cached<V> present(Read<K> read) {
    Cached<V> hit = end(read, System.currentTimeMillis()).hit();
    requireMissIsTrue(read);
    return hit;
  }

  Map<K, V> present(Bulk<K, V> bulk) {
    end(bulk).forEach(sighting -> requireMissIsTrue(sighting.read()));
    return bulk.values(Map.of());
  }

  /** A store's data may be the only copy, so there a failure must not pass for a miss. */
  private void requireMissIsTrue(Read<K> read) {
    if (read.failure() != null && parts.client().pool().membership().state().cluster().isStore()) {
      read.requireSuccess();
    }
  }
}
