package dev.ringway.client;

import java.util.Set;

/**
 * A writer whose writes are durable on return, and reach the database later. The module {@code
 * ringway-write-behind} has one.
 *
 * <p>It has a bound and a circuit breaker of its own, so a failing database fails no put.
 */
public interface QueuedWriter<K, V> extends Writer<K, V> {
  /**
   * Returns once the database has every write of these keys that has returned, in any process. The
   * cache calls it before each load, on the loader's thread.
   */
  void flush(Set<? extends K> keys) throws Exception;
}
