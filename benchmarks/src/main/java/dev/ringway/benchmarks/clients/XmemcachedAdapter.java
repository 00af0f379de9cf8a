package dev.ringway.benchmarks.clients;

import com.google.code.yanf4j.core.impl.StandardSocketOption;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import net.rubyeye.xmemcached.CommandFactory;
import net.rubyeye.xmemcached.MemcachedClient;
import net.rubyeye.xmemcached.XMemcachedClientBuilder;
import org.jspecify.annotations.Nullable;

/** xmemcached, which has only blocking calls. */
final class XmemcachedAdapter implements Adapter {
  private final MemcachedClient client;

  XmemcachedAdapter(int port, CommandFactory protocol) throws IOException {
    var builder = new XMemcachedClientBuilder(List.of(Library.address(port)));
    builder.setCommandFactory(protocol);
    builder.setOpTimeout(Library.TIMEOUT.toMillis());
    builder.getConfiguration().setStatisticsServer(false);
    builder.getConfiguration().setSessionReadBufferSize(Library.BUFFER_BYTES);
    builder.setSocketOption(StandardSocketOption.SO_RCVBUF, Library.BUFFER_BYTES);
    client = builder.build();
    client.setEnableHeartBeat(false);
  }

  @Override
  public byte @Nullable [] get(String key) throws Exception {
    return client.get(key);
  }

  @Override
  public void put(String key, byte[] value) throws Exception {
    client.set(key, LIFE_SECONDS, value);
  }

  @Override
  public IntFunction<byte @Nullable []> getAll(List<String> keys) throws Exception {
    Map<String, byte[]> found = client.get(keys);
    return i -> found.get(keys.get(i));
  }

  @Override
  public Pending<byte[]> beginGet(String key) {
    throw new UnsupportedOperationException("xmemcached has no asynchronous get");
  }

  @Override
  public Pending<?> beginPut(String key, byte[] value) {
    throw new UnsupportedOperationException("xmemcached has no asynchronous set");
  }
}
