package dev.ringway.edge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ringway.balance.Strategy;
import dev.ringway.edge.cache.Purge;
import dev.ringway.edge.proxy.GroupSettings;
import dev.ringway.edge.proxy.HashKey;
import dev.ringway.edge.proxy.ServerUrl;
import dev.ringway.transport.Network;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class ParentsTest extends Stage {
  private static GroupSettings parents(ServerUrl... urls) {
    return GroupSettings.of(List.of(urls)).balancedBy(Strategy.HASH, HashKey.URL, null);
  }

  private static EdgeSettings childOf(ServerUrl... urls) {
    return listening()
        .group(EdgeSettings.PARENTS, parents(urls))
        .route(Route.toAll(new Route.Parents()))
        .purgeSecret("shared");
  }

  @Test
  void theOriginSeesOneFetchHoweverManyEdgesAskAndAPurgeReachesThemAll() throws Exception {
    AtomicInteger version = new AtomicInteger(1);
    Site origin = site((head, edge) -> edge.answer("v" + version, "Cache-Control: max-age=600"));
    ServerUrl a = url(edge(proxying(groupOf(origin)).purgeSecret("shared")));
    ServerUrl b = url(edge(proxying(groupOf(origin)).purgeSecret("shared")));
    Edge one = edge(childOf(a, b));
    Edge two = edge(childOf(b, a));
    for (int i = 0; i < 20; i++) {
      assertThat(get(one, "/" + i).body()).isEqualTo("v1");
      assertThat(get(two, "/" + i).body()).isEqualTo("v1");
    }
    assertThat(origin.heads).hasSize(20);
    version.set(2);
    assertThat(one.purge(Purge.url("http://site.test/7")).get()).isEmpty();
    assertThat(get(one, "/7").body()).isEqualTo("v2");
    await().until(() -> get(two, "/7").body().equals("v2"));
  }

  @Test
  void aParentBelievesOnlyAChildThatHasTheSecret() throws IOException {
    Site origin = site(Site.saying(""));
    Edge parent = edge(proxying(groupOf(origin)).purgeSecret("shared"));
    Edge child = edge(childOf(url(parent)).trust(Network.parse("127.0.0.1")));
    get(child, "/", "X-Forwarded-Proto: https", "X-Forwarded-For: 10.1.1.1");
    assertThat(origin.last().header("forwarded")).contains("for=10.1.1.1", "proto=https");
    assertThat(origin.last().header("ringway-child")).isNull();
    get(parent, "/", "Ringway-Child: guess", "X-Forwarded-Proto: https", "X-Real-IP: 10.1.1.1");
    assertThat(origin.last().header("forwarded"))
        .isEqualTo("for=127.0.0.1;host=\"site.test\";proto=http");
  }

  @Test
  void withNoParentInReachARouteGoesToItsOwnBackends() throws IOException {
    Edge edge =
        edge(
            proxying(groupOf(site(Site.saying("direct"))))
                .group(EdgeSettings.PARENTS, parents(nobody())));
    assertThat(get(edge, "/").body()).isEqualTo("direct");
  }

  @Test
  void aLoopIsRefusedWhereItCloses() throws IOException {
    Edge one = edge(childOf(nobody()));
    Edge two = edge(childOf(url(one)));
    one.reload(childOf(url(two)));
    assertThat(get(one, "/").status()).isEqualTo(508);
  }
}
