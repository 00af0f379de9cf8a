package dev.ringway.client;

import dev.ringway.pool.Pool;
import dev.ringway.ring.change.View;
import dev.ringway.transport.Loop;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a {@link NearLink} to each server in use. Confined to the {@link NearWatch}'s loop. */
final class NearLinks {
  private static final Logger LOG = LoggerFactory.getLogger(RingwayClient.class);
  private static final Duration PAUSE_AFTER_REFUSAL = Duration.ofSeconds(5);

  private final Pool pool;
  private final Loop loop;
  private final NearCaches caches;
  private final Runnable onChange;
  private final Map<String, NearLink> byAddress = new HashMap<>();

  /** The servers that have not been heard since a link was lost, and when to try them again. */
  private final Map<String, Long> retries = new HashMap<>();

  NearLinks(Pool pool, Loop loop, NearCaches caches, Runnable onChange) {
    this.pool = pool;
    this.loop = loop;
    this.caches = caches;
    this.onChange = onChange;
  }

  /** Closes the links that are lost or off the ring, and says whether copies depended on one. */
  boolean closeLost(View view, long now) {
    boolean wasInUse = false;
    for (Map.Entry<String, NearLink> linked : Map.copyOf(byAddress).entrySet()) {
      String address = linked.getKey();
      NearLink link = linked.getValue();
      String loss = link.lossAt(now);
      if (link.isInUse() && retries.remove(address) != null) {
        LOG.info("Near caches hear of changes on {} again", address);
      }
      if (loss != null || !view.uses(address)) {
        wasInUse |= link.isInUse();
        link.close();
        byAddress.remove(address);
      }
      if (loss != null) {
        Duration pause = link.wasRefused() ? PAUSE_AFTER_REFUSAL : NearTrust.HEARTBEAT;
        if (retries.put(address, now + pause.toNanos()) == null) {
          LOG.warn("Near caches keep no copies from {} for now: {}", address, loss);
        }
      }
    }
    retries.keySet().removeIf(address -> !view.uses(address));
    return wasInUse;
  }

  void subscribe(View view, long now) {
    for (int route = 0; route < view.servers().size(); route++) {
      String address = view.addressOf(route);
      if (view.uses(address) && now >= retries.getOrDefault(address, 0L)) {
        byAddress
            .computeIfAbsent(
                address, none -> new NearLink(pool, loop, view.serverAt(address), caches, onChange))
            .subscribe();
      }
    }
  }

  void sendHeartbeats() {
    byAddress.values().forEach(NearLink::sendHeartbeat);
  }

  /** Returns the addresses that announce the changes under this prefix. */
  Set<String> hearing(String prefix) {
    return byAddress.entrySet().stream()
        .filter(link -> link.getValue().hears(prefix))
        .map(Map.Entry::getKey)
        .collect(Collectors.toUnmodifiableSet());
  }

  long trustedUntil() {
    return byAddress.values().stream()
        .filter(NearLink::isInUse)
        .mapToLong(NearLink::trustedUntil)
        .reduce(Long.MAX_VALUE, Math::min);
  }
}
