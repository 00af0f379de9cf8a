package dev.ringway.benchmarks.clients;

import io.lettuce.core.ClientOptions;
import io.lettuce.core.KeyValue;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import io.lettuce.core.SetArgs;
import io.lettuce.core.TimeoutOptions;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.api.async.RedisAsyncCommands;
import io.lettuce.core.codec.ByteArrayCodec;
import io.lettuce.core.codec.RedisCodec;
import io.lettuce.core.codec.StringCodec;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Lettuce with no timer for each command. Begun calls share one flush. */
final class LettuceAdapter implements Adapter {
  private static final SetArgs LIFE = SetArgs.Builder.ex(LIFE_SECONDS);

  /** Waiting on a future costs less than the reflection behind the blocking API. */
  private final RedisAsyncCommands<String, byte[]> shared;

  private final StatefulRedisConnection<String, byte[]> gathering;

  LettuceAdapter(int port) {
    RedisClient client = RedisClient.create(RedisURI.create("127.0.0.1", port));
    client.setOptions(ClientOptions.builder().timeoutOptions(TimeoutOptions.create()).build());
    RedisCodec<String, byte[]> codec = RedisCodec.of(StringCodec.UTF8, ByteArrayCodec.INSTANCE);
    shared = client.connect(codec).async();
    gathering = client.connect(codec);
    gathering.setAutoFlushCommands(false);
  }

  @Override
  public byte @Nullable [] get(String key) throws Exception {
    return shared.get(key).get();
  }

  @Override
  public void put(String key, byte[] value) throws Exception {
    shared.set(key, value, LIFE).get();
  }

  @Override
  public IntFunction<byte @Nullable []> getAll(List<String> keys) throws Exception {
    List<KeyValue<String, byte[]>> found = shared.mget(keys.toArray(String[]::new)).get();
    return i -> found.get(i).getValueOrElse(null);
  }

  @Override
  public Pending<byte[]> beginGet(String key) {
    return gathering.async().get(key)::get;
  }

  @Override
  public Pending<?> beginPut(String key, byte[] value) {
    return gathering.async().set(key, value, LIFE)::get;
  }

  @Override
  public void flush() {
    gathering.flushCommands();
  }
}
