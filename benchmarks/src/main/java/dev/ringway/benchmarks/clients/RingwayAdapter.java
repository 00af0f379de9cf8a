package dev.ringway.benchmarks.clients;

import dev.ringway.client.Cache;
import dev.ringway.client.CacheBuilder;
import dev.ringway.client.RingwayClient;
import dev.ringway.client.codec.Codecs;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Ringway on its defaults, but for a timeout that outlasts the pauses between samples. */
final class RingwayAdapter implements Adapter {
  private final Cache<String, byte[]> cache;

  RingwayAdapter(CacheBuilder<Object, byte[]> builder) {
    this.cache = builder.build();
  }

  static CacheBuilder<Object, byte[]> cacheAt(int port) {
    return RingwayClient.builder()
        .nodes("127.0.0.1:" + port)
        .timeout(Library.TIMEOUT)
        .connect()
        .cache("c", Codecs.bytes())
        .expireAfterWrite(Duration.ofSeconds(LIFE_SECONDS));
  }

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
    return cache.getIfPresentAsync(key)::join;
  }

  @Override
  public Pending<?> beginPut(String key, byte[] value) {
    return cache.putAsync(key, value)::join;
  }
}
