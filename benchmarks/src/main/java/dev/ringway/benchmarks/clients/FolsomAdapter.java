package dev.ringway.benchmarks.clients;

import com.spotify.folsom.MemcacheClient;
import com.spotify.folsom.MemcacheClientBuilder;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** folsom, whose replies complete on its I/O thread rather than in a pool. */
final class FolsomAdapter implements Adapter {
  private final MemcacheClient<byte[]> client;

  FolsomAdapter(int port, boolean isBinary) throws TimeoutException, InterruptedException {
    MemcacheClientBuilder<byte[]> builder =
        MemcacheClientBuilder.newByteArrayClient()
            .withAddress("127.0.0.1", port)
            .withReplyExecutor(null)
            .withRetry(false)
            .withConnectionTimeoutMillis(Library.TIMEOUT.toMillis());
    client = isBinary ? builder.connectBinary() : builder.connectAscii();
    client.awaitConnected(1, TimeUnit.MINUTES);
  }

  @Override
  public byte @Nullable [] get(String key) {
    return client.get(key).toCompletableFuture().join();
  }

  @Override
  public void put(String key, byte[] value) {
    client.set(key, value, LIFE_SECONDS).toCompletableFuture().join();
  }

  @Override
  public IntFunction<byte @Nullable []> getAll(List<String> keys) {
    return client.get(keys).toCompletableFuture().join()::get;
  }

  @Override
  public Pending<byte[]> beginGet(String key) {
    return client.get(key).toCompletableFuture()::join;
  }

  @Override
  public Pending<?> beginPut(String key, byte[] value) {
    return client.set(key, value, LIFE_SECONDS).toCompletableFuture()::join;
  }
}
