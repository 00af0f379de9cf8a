package dev.ringway.benchmarks.clients;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.function.IntFunction;
import net.spy.memcached.ConnectionFactoryBuilder;
import net.spy.memcached.MemcachedClient;
import org.jspecify.annotations.Nullable;

/** spymemcached, which merges neighbouring reads into one request. */
final class SpyAdapter implements Adapter {
  private final MemcachedClient client;

  SpyAdapter(int port, ConnectionFactoryBuilder.Protocol protocol) throws IOException {
    client =
        new MemcachedClient(
            new ConnectionFactoryBuilder()
                .setProtocol(protocol)
                .setShouldOptimize(true)
                .setUseNagleAlgorithm(false)
                .setReadBufferSize(Library.BUFFER_BYTES)
                .setOpTimeout(Library.TIMEOUT.toMillis())
                .build(),
            List.of(Library.address(port)));
  }

  @Override
  public byte @Nullable [] get(String key) throws Exception {
    return (byte[]) client.get(key);
  }

  @Override
  public void put(String key, byte[] value) throws Exception {
    client.set(key, LIFE_SECONDS, value).get();
  }

  @Override
  public IntFunction<byte @Nullable []> getAll(List<String> keys) throws Exception {
    Map<String, Object> found = client.getBulk(keys);
    return i -> (byte[]) found.get(keys.get(i));
  }

  @Override
  public Pending<byte[]> beginGet(String key) {
    Future<Object> reply = client.asyncGet(key);
    return () -> (byte[]) reply.get();
  }

  @Override
  public Pending<?> beginPut(String key, byte[] value) {
    return client.set(key, LIFE_SECONDS, value)::get;
  }
}
