package dev.ringway.benchmarks.clients;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Caffeine with a bound and nothing else: the least that a hit in the process can cost. */
final class CaffeineAdapter implements Adapter {
  private final Cache<String, byte[]> cache =
      Caffeine.newBuilder().maximumSize(Library.LOCAL_ENTRIES).build();

  @Override
  public byte @Nullable [] get(String key) {
    return cache.getIfPresent(key);
  }

  @Override
  public void put(String key, byte[] value) {
    cache.put(key, value);
  }

  @Override
  public IntFunction<byte @Nullable []> getAll(List<String> keys) {
    Map<String, byte[]> found = cache.getAllPresent(keys);
    return i -> found.get(keys.get(i));
  }

  @Override
  public Pending<byte[]> beginGet(String key) {
    return () -> get(key);
  }

  @Override
  public Pending<?> beginPut(String key, byte[] value) {
    put(key, value);
    return () -> true;
  }
}
