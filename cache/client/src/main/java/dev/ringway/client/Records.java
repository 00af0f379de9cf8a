package dev.ringway.client;

import dev.ringway.pool.Pool;
import dev.ringway.ring.change.View;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Values that cannot be loaded again, such as sessions. They differ from a cache's entries:
 *
 * <ul>
 *   <li>A call that its server does not answer throws {@link CacheUnavailableException}, in any
 *       pool. So null always means that the record is gone.
 *   <li>No write replaces a value unseen, so the pool never deletes a record after a failed write.
 *   <li>A Ringway node never evicts them, and refuses more once their share of its memory is full.
 * </ul>
 *
 * <p>Every call blocks, for one round trip unless it says otherwise.
 */
public final class Records {
  private final Engine engine;
  private final Pool pool;
  private final ServerKeys keys;

  Records(Engine engine, Pool pool, String name) {
    this.engine = engine;
    this.pool = pool;
    keys = ServerKeys.ofRecords(name);
  }

  /** Returns the value, and gives it this life from now on. */
  public byte @Nullable [] readAndTouch(String key, Duration life) {
    return run(new RecordStep.ReadAndTouch(keys.of(key), millis(life))).value;
  }

  public void touch(String key, Duration life) {
    run(new RecordStep.Touch(keys.of(key), millis(life)));
  }

  /** Stores the value if the key has none, and says whether it did. */
  public boolean add(String key, byte[] value, Duration life) {
    return swap(key, null, value, life);
  }

  /** Stores the value only over the expected bytes. On memcached it takes two round trips. */
  public boolean replace(String key, byte[] expected, byte[] value, Duration life) {
    return swap(key, Entry.raw(expected), value, life);
  }

  /**
   * Adds bytes to the end of a value, which keeps its expiry.
   *
   * <p>RESP has no way to do so only if the key is there. A missing key is left with the suffix
   * alone, for {@code lifeIfMissing}, so a reader must be able to tell that from a whole value.
   *
   * @return false if the key had no value, or memcached has no room for the longer one
   */
  public boolean append(String key, byte[] suffix, Duration lifeIfMissing) {
    return run(new RecordStep.Append(keys.of(key), Entry.raw(suffix), millis(lifeIfMissing)))
        .tookEffect;
  }

  /** Returns whether the key had a value. Of calls that race, one at most gets true. */
  public boolean delete(String key) {
    return run(new RecordStep.Remove(keys.of(key))).tookEffect;
  }

  /** Whether the key's server answered when it was last asked. Does not block. */
  public boolean isReachable(String key) {
    byte[] serverKey = keys.of(key);
    View view = pool.membership().lease().view();
    int owner = view.ownerOf(serverKey, 0, serverKey.length);
    return owner != View.NOBODY && !pool.health(view.servers().get(owner)).isDown();
  }

  /**
   * Asks every server whether it evicts records when it is full. Does not block.
   *
   * @return for the address of each server that does, how to stop that
   */
  public CompletableFuture<Map<String, String>> findEvictingServers() {
    EvictionCheck check = new EvictionCheck(keys.of(""));
    return engine.submit(check::remedies, check);
  }

  private boolean swap(String key, @Nullable Entry expected, byte[] value, Duration life) {
    return run(new RecordStep.Store(keys.of(key), expected, Entry.raw(value), millis(life)))
        .tookEffect;
  }

  private RecordStep run(RecordStep step) {
    engine.call(step);
    step.requireSuccess();
    return step;
  }

  private static long millis(Duration life) {
    if (life.toMillis() < 1) {
      throw new IllegalArgumentException("the life is %s; use 1 ms or more".formatted(life));
    }
    return life.toMillis();
  }
}
