package dev.ringway.edge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ringway.balance.Strategy;
import dev.ringway.edge.Peer.Message;
import dev.ringway.edge.cache.CachePolicy;
import dev.ringway.edge.cache.Purge;
import dev.ringway.edge.origin.StaticFiles;
import dev.ringway.edge.proxy.GroupSettings;
import dev.ringway.edge.proxy.HashKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The cache between real sockets. Its rules are tested in its own package. */
class CachingTest extends Stage {
  private static final String FRESH = "Cache-Control: max-age=600";
  private static final String SECRET = "one for all layers";

  private Edge childOf(Edge... parents) {
    GroupSettings group =
        GroupSettings.of(Stream.of(parents).map(Stage::url).toList())
            .balancedBy(Strategy.HASH, HashKey.URL, null);
    return edge(
        listening()
            .purgeSecret(SECRET)
            .group(EdgeSettings.PARENTS, group)
            .route(Route.toAll(new Route.Parents())));
  }

  @Test
  void theFolderOfARouteGetsItsSlashLikeAnyOther(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("index.html"), "home");
    StaticFiles files = new StaticFiles(folder, List.of("index.html"), Duration.ofMinutes(1));
    Route route = new Route(null, "/docs", true, new Route.Directory(files), CachePolicy.DEFAULTS);
    Peer client = client(edge(listening().route(route)));

    assertThat(client.send(Peer.request("GET /docs?x=1")).readMessage().header("location"))
        .isEqualTo("./docs/?x=1");
    assertThat(client.send(Peer.request("GET /docs/")).readMessage().body()).isEqualTo("home");
  }

  @Test
  void aHundredClientsOfSeveralEdgesCostTheOriginOneFetchAndAPurgeReachesThemAll()
      throws IOException {
    CountDownLatch allAsked = new CountDownLatch(1);
    AtomicInteger version = new AtomicInteger();
    Site site =
        site(
            (head, edge) -> {
              allAsked.await();
              edge.answer("version " + version.incrementAndGet(), FRESH, "Cache-Tag: news");
            });
    Edge[] parents =
        Stream.generate(() -> edge(proxying(groupOf(site)).purgeSecret(SECRET)))
            .limit(2)
            .toArray(Edge[]::new);
    List<Edge> children = List.of(childOf(parents), childOf(parents[1], parents[0]));
    List<Peer> clients = new ArrayList<>();
    for (int each = 0; each < 100; each++) {
      clients.add(client(children.get(each % 2)).send(Peer.request("GET /news")));
    }
    await().until(() -> children.stream().allMatch(child -> child.figures().get("requests") == 50));
    allAsked.countDown();
    for (Peer client : clients) {
      assertThat(client.readMessage().body()).isEqualTo("version 1");
    }

    await().until(() -> get(children.get(1), "/news").header("cache-status").contains("hit"));
    assertThat(children.get(0).purge(Purge.tag("news")).join()).isEmpty();

    assertThat(get(children.get(0), "/news").body()).isNotEqualTo("version 1");
    await().until(() -> !get(children.get(1), "/news").body().equals("version 1"));
  }

  @Test
  void hitsOfEverySizeLeaveAPipelinedConnectionInStep() throws IOException {
    Site site =
        site(
            (head, edge) ->
                edge.answer("x".repeat(Integer.parseInt(head.target().substring(1))), FRESH));
    Peer client = client(edge(site));
    for (int length : List.of(0, 1024, 100_000, 900_000)) {
      String get = Peer.request("GET /" + length);
      client.send(get + Peer.request("HEAD /" + length) + get);

      assertThat(client.readMessage().body()).hasSize(length);
      assertThat(client.readHead().header("content-length")).isEqualTo("" + length);
      assertThat(client.readMessage().body()).hasSize(length);
    }
    assertThat(site.heads).hasSize(4);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Content-Length: 9\r\n\r\nhalf",
        "Transfer-Encoding: chunked\r\n\r\n4\r\nhalf\r\n",
        "\r\nhalf"
      })
  void aBodyIsNotStoredIfItsServerHangsUp(String rest) throws IOException {
    Site site =
        site((head, edge) -> edge.send("HTTP/1.1 200 OK\r\n" + FRESH + "\r\n" + rest).close());
    Edge edge = edge(site);
    boolean isFramed = !rest.startsWith("\r\n");

    for (int each = 0; each < 2; each++) {
      if (isFramed) {
        assertThat(failsVisibly(edge)).isTrue();
      } else {
        assertThat(get(edge, "/").body()).isEqualTo("half");
      }
    }
    assertThat(site.heads).hasSizeGreaterThanOrEqualTo(2);
    assertThat(edge.cacheFigures()).containsEntry("items", 0L);
  }

  private static boolean failsVisibly(Edge edge) {
    try {
      return get(edge, "/").status() == 502;
    } catch (IOException brokenStream) {
      return true;
    }
  }

  @Test
  void noClientPoisonsAUrlForOthers() throws IOException {
    Edge edge = edge(site((head, peer) -> peer.answer(String.join(" ", head.headers()), FRESH)));
    List<String> claims =
        List.of(
            "Host: other.test",
            "X-Forwarded-Host: other.test",
            "Forwarded: host=other.test",
            "X-Original-URL: /other.test",
            "X-Host: other.test");

    for (String claim : claims) {
      String target = "/" + claims.indexOf(claim);
      get(edge, target, claim);
      Message forOthers = get(edge, target);

      assertThat(forOthers.body()).contains("site.test").doesNotContain("other.test");
    }
  }
}
