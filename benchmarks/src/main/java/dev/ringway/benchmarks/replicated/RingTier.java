package dev.ringway.benchmarks.replicated;

import dev.ringway.benchmarks.servers.Usage;
import dev.ringway.client.Cache;
import dev.ringway.client.RingwayClient;
import dev.ringway.client.codec.Codecs;
import dev.ringway.testkit.Launcher;
import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.Wire;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Each application server has a Java client of a ring of two nodes. */
final class RingTier implements Tier {
  private static final Pattern USED_MEMORY = Pattern.compile("used_memory:(\\d+)");

  private final List<RealServer> nodes =
      Stream.generate(() -> Launcher.node("--memory", "256m", "--threads", "1")).limit(2).toList();
  private final List<RingwayClient> clients = new ArrayList<>();
  private final List<Server> servers = new ArrayList<>();

  @Override
  public void addServer() {
    RingwayClient client =
        RingwayClient.builder()
            .nodes(nodes.stream().map(RealServer::address).toArray(String[]::new))
            .timeout(TIMEOUT)
            .connect();
    clients.add(client);
    Cache<String, byte[]> cache = client.cache("c", Codecs.bytes()).expireAfterWrite(LIFE).build();
    servers.add(new Server(cache::getIfPresent, cache::put));
  }

  @Override
  public List<Server> servers() {
    return servers;
  }

  @Override
  public Duration otherCpu() {
    return nodes.stream().map(Usage::cpu).reduce(Duration.ZERO, Duration::plus);
  }

  /** Returns what the nodes report as in use. */
  @Override
  public long memory() {
    return nodes.stream().mapToLong(RingTier::usedBytes).sum();
  }

  private static long usedBytes(RealServer node) {
    try (Wire wire = Wire.to(node.port())) {
      return Long.parseLong(
          USED_MEMORY.matcher(wire.call("INFO")).results().findFirst().orElseThrow().group(1));
    }
  }

  @Override
  public void close() {
    clients.forEach(RingwayClient::close);
    nodes.forEach(RealServer::close);
  }
}
