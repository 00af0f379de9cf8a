package dev.ringway.app.admin;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.ringway.app.admin.ServerReport.Figures;
import dev.ringway.insight.KeyReport;
import dev.ringway.insight.PoolMemory;
import dev.ringway.insight.Sizing;
import dev.ringway.insight.Software;
import dev.ringway.pool.Backend;
import dev.ringway.router.PoolFigures;
import dev.ringway.router.Router;
import dev.ringway.store.Eviction;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the router sees of each pool's traffic. */
public final class InsightApi {
  private static final String NODES_DEFAULT = "allkeys-scan-resistant";
  private static final String LRU = "allkeys-lru";

  /** The answer to {@code GET /traffic}. */
  record Traffic(long atMillis, @JsonUnwrapped PoolFigures figures) {}

  private final Rings rings;
  private final ServersApi servers;
  private final @Nullable Router router;

  /** A process without a router has no pools. */
  public InsightApi(Rings rings, ServersApi servers, @Nullable Router router) {
    this.rings = rings;
    this.servers = servers;
    this.router = router;
  }

  public void addTo(Routes routes) {
    routes.get("/traffic", Access.FIGURES, request -> traffic(rings.of(request).pool()));
    routes.get("/keys", Access.PRIVATE, request -> keys(rings.of(request).pool()));
    routes.get("/curve", Access.FIGURES, request -> curve(rings.of(request)));
  }

  private Traffic traffic(String pool) {
    PoolFigures figures =
        router().figures().stream()
            .filter(each -> each.pool().equals(pool))
            .findAny()
            .orElseThrow();
    return new Traffic(System.currentTimeMillis(), figures);
  }

  private KeyReport keys(String pool) {
    return router().keys(pool);
  }

  private Sizing curve(RingApi ring) {
    Set<String> inUse = new HashSet<>(ring.state().inUse());
    int count = inUse.size();
    List<Figures> said =
        servers.of(ring).servers().stream()
            .filter(server -> inUse.remove(server.address()))
            .map(ServerReport::figures)
            .filter(Objects::nonNull)
            .toList();
    Sizing sizing = router().sizing(ring.pool(), memoryOf(said, count, ring.settings().backend()));
    return said.stream()
        .map(Figures::policy)
        .filter(policy -> policy != null && !policy.equals(LRU) && !policy.equals(NODES_DEFAULT))
        .findAny()
        .map(
            policy ->
                sizing.withNote(
                    "The curve is for a maxmemory-policy of %s, and a server has %s."
                        .formatted(LRU, policy)))
        .orElse(sizing);
  }

  /** The first server that has answered stands for the kind of all. */
  private static PoolMemory memoryOf(List<Figures> said, int servers, Backend backend) {
    boolean isNode =
        said.isEmpty() ? backend == Backend.RINGWAY : said.get(0).software().startsWith("Ringway");
    boolean isLru = !isNode || (!said.isEmpty() && LRU.equals(said.get(0).policy()));
    boolean allSaid = said.size() == servers;
    boolean allHaveLimits = allSaid && said.stream().allMatch(each -> each.limitBytes() != null);
    return new PoolMemory(
        isNode
            ? Software.RINGWAY
            : backend == Backend.MEMCACHED ? Software.MEMCACHED : Software.REDIS,
        isLru ? Eviction.LRU : Eviction.SCAN_RESISTANT,
        Math.max(1, servers),
        allHaveLimits
            ? said.stream().mapToLong(each -> Objects.requireNonNull(each.limitBytes())).sum()
            : 0,
        allSaid ? said.stream().mapToLong(Figures::usedBytes).sum() : 0);
  }

  private Router router() {
    return Objects.requireNonNull(router);
  }
}
