package dev.ringway.insight;

import dev.ringway.store.Eviction;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** An application that loads what it misses, its exact LRU cache, and a router between them. */
final class Site {
  static final int KEY_BYTES = 20;
  static final int VALUE_BYTES = 10_000;
  static final long ITEM_BYTES = Software.MEMCACHED.bytesOf(KEY_BYTES, VALUE_BYTES, false);

  final SplittableRandom random = new SplittableRandom(1);
  final Insight insight;
  private final int room;
  private final Map<Integer, Integer> expiries = new LinkedHashMap<>(16, 0.75f, true);
  private long hits;
  private long misses;
  private int second;
  int ttlSeconds;

  Site(int room, int logCapacity, long seed) {
    this.room = room;
    insight = new Insight(logCapacity, seed, () -> hits, () -> misses);
  }

  Site(int room) {
    this(room, 1 << 17, 1);
  }

  static long fingerprintOf(int key) {
    return new SplittableRandom(key).nextLong();
  }

  /** Reads keys evenly from a range, at so many a second. */
  void run(int firstKey, int keys, int perSecond, int seconds) {
    for (int i = 0; i < seconds; i++) {
      random.ints(perSecond, firstKey, firstKey + keys).forEach(this::read);
      pass(1);
    }
  }

  void read(int key) {
    Integer expiry = expiries.get(key);
    boolean isHit = expiry != null && expiry > second;
    sawRead(key, isHit);
    if (!isHit) {
      store(key);
    }
  }

  /** Shows the router a read and its load, whatever the cache holds. */
  void sawRead(int key, boolean isHit) {
    hits += isHit ? 1 : 0;
    misses += isHit ? 0 : 1;
    saw(key, isHit ? Access.HIT : Access.MISS);
    if (!isHit) {
      saw(key, Access.WRITE);
    }
  }

  /** Writes past the router. */
  void store(int key) {
    expiries.put(key, ttlSeconds == 0 ? Integer.MAX_VALUE : second + ttlSeconds);
    if (expiries.size() > room) {
      expiries.remove(expiries.keySet().iterator().next());
    }
  }

  void write(int key) {
    store(key);
    saw(key, Access.WRITE);
  }

  void delete(int key) {
    expiries.remove(key);
    saw(key, Access.DELETE);
  }

  void flush() {
    expiries.clear();
    insight.log().flushed();
  }

  void pass(int seconds) {
    IntStream.range(0, seconds).forEach(unused -> insight.tick(++second));
  }

  private void saw(int key, Access access) {
    AccessLog log = insight.log();
    long fingerprint = fingerprintOf(key);
    if (log.wants(fingerprint)) {
      log.add(log.idOf(fingerprint, key), access, KEY_BYTES, VALUE_BYTES, ttlSeconds);
    }
  }

  Sizing sizing() {
    long memory = room * ITEM_BYTES;
    return insight.sizing(new PoolMemory(Software.MEMCACHED, Eviction.LRU, 1, memory, memory));
  }

  long eventsHeld() {
    return insight.log().snapshot().blocks().stream().mapToLong(Block::size).sum();
  }
}
