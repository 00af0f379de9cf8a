package dev.ringway.dns;

import dev.ringway.transport.Network;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Answers for one {@link Host}: from the group of the client's subnet or, if that has no healthy
 * address of the family, from the first of its other groups that has. So whether there is an answer
 * never depends on the client, and a resolver may keep a negative one for all.
 */
final class BalancedHost {
  /** Each name and family takes its own turns, so that the queries for another cannot skew them. */
  private record Source(GroupAddresses group, AtomicInteger v4Turns, AtomicInteger v6Turns) {}

  private final int ttl;
  private final Source[] sources;
  private final SubnetMap<Source> bySubnet;

  BalancedHost(Host host, Map<String, GroupAddresses> groups) {
    ttl = Math.toIntExact(host.ttl().toSeconds());
    Map<String, Source> byName = new LinkedHashMap<>();
    for (String name : host.groups()) {
      GroupAddresses group = Objects.requireNonNull(groups.get(name));
      byName.put(name, new Source(group, new AtomicInteger(), new AtomicInteger()));
    }
    sources = byName.values().toArray(Source[]::new);
    Map<Network, Source> subnets = new HashMap<>();
    host.subnets().forEach((network, name) -> subnets.put(network, byName.get(name)));
    bySubnet = new SubnetMap<>(subnets, sources[0]);
  }

  /** Returns whether it has addresses of that family. */
  boolean answer(boolean v6, Ip client, Reply reply) {
    SubnetMap.Match<Source> own = bySubnet.find(client);
    boolean needsHealth = isAnyHealthy();
    for (int i = -1; i < sources.length; i++) {
      Source source = i < 0 ? own.value() : sources[i];
      GroupAddresses.Offer offer = source.group.offer();
      Choices choices = offer.of(v6);
      if (choices != null && (offer.isHealthy() || !needsHealth)) {
        reply.setScope(Math.max(own.bits(), choices.scopeFor(client)));
        choices.answer(client, v6 ? source.v6Turns : source.v4Turns, ttl, reply);
        return true;
      }
    }
    // The last healthy group may have failed just now, which must not give an empty answer.
    return needsHealth && !isAnyHealthy() && answer(v6, client, reply);
  }

  private boolean isAnyHealthy() {
    for (Source source : sources) {
      if (source.group.offer().isHealthy()) {
        return true;
      }
    }
    return false;
  }
}
