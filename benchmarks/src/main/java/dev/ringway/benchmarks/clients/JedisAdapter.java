package dev.ringway.benchmarks.clients;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Pipeline;
import redis.clients.jedis.params.SetParams;

/** Jedis with a connection for each thread, so with no pool. Begun calls form a pipeline. */
final class JedisAdapter implements Adapter {
  private static final SetParams LIFE = SetParams.setParams().ex(LIFE_SECONDS);

  @SuppressWarnings("ThreadLocalUsage") // a process has one adapter
  private final ThreadLocal<Jedis> own;

  private final Pipeline pipeline;

  JedisAdapter(int port) {
    int timeout = (int) Library.TIMEOUT.toMillis();
    own = ThreadLocal.withInitial(() -> new Jedis("127.0.0.1", port, timeout));
    pipeline = new Jedis("127.0.0.1", port, timeout).pipelined();
  }

  @Override
  public byte @Nullable [] get(String key) {
    return own.get().get(key.getBytes(UTF_8));
  }

  @Override
  public void put(String key, byte[] value) {
    own.get().set(key.getBytes(UTF_8), value, LIFE);
  }

  @Override
  public IntFunction<byte @Nullable []> getAll(List<String> keys) {
    byte[][] encoded = new byte[keys.size()][];
    Arrays.setAll(encoded, i -> keys.get(i).getBytes(UTF_8));
    return own.get().mget(encoded)::get;
  }

  @Override
  public Pending<byte[]> beginGet(String key) {
    return pipeline.get(key.getBytes(UTF_8))::get;
  }

  @Override
  public Pending<?> beginPut(String key, byte[] value) {
    return pipeline.set(key.getBytes(UTF_8), value, LIFE)::get;
  }

  @Override
  public void flush() {
    pipeline.sync();
  }
}
