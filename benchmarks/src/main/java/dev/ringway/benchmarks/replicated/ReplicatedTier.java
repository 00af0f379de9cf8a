package dev.ringway.benchmarks.replicated;

import dev.ringway.client.codec.Codecs;
import dev.ringway.replicated.ReplicatedCache;
import dev.ringway.replicated.ReplicatedMember;
import dev.ringway.testkit.Ports;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** Each application server is a member. */
final class ReplicatedTier implements Tier {
  private final String secret = UUID.randomUUID().toString();
  private final List<String> addresses = new ArrayList<>();
  private final List<ReplicatedMember> members = new ArrayList<>();
  private final List<Server> servers = new ArrayList<>();

  @Override
  public void addServer() {
    String address = "127.0.0.1:" + Ports.free();
    addresses.add(address);
    ReplicatedMember member =
        ReplicatedMember.builder()
            .listen(address)
            .members(addresses.toArray(String[]::new))
            .secret(secret)
            .maxBytes(256 << 20)
            .timeout(TIMEOUT)
            .join();
    members.add(member);
    ReplicatedCache<byte[]> cache = member.cache("c", Codecs.bytes(), LIFE);
    servers.add(new Server(cache::getIfPresent, cache::put));
  }

  @Override
  public List<Server> servers() {
    return servers;
  }

  @Override
  public Duration otherCpu() {
    return Duration.ZERO;
  }

  /** Returns the live heap. One collection leaves some garbage, and a join its last messages. */
  @Override
  public long memory() {
    MemoryMXBean heap = ManagementFactory.getMemoryMXBean();
    long least = Long.MAX_VALUE;
    for (int collection = 0; collection < 4; collection++) {
      heap.gc();
      least = Math.min(least, heap.getHeapMemoryUsage().getUsed());
    }
    return least;
  }

  @Override
  public void close() {
    members.forEach(ReplicatedMember::close);
  }
}
