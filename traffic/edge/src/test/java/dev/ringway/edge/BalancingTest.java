package dev.ringway.edge;

import static dev.ringway.edge.Peer.request;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ringway.balance.Backend.State;
import dev.ringway.balance.HealthRules;
import dev.ringway.balance.Strategy;
import dev.ringway.check.Check;
import dev.ringway.edge.Peer.Message;
import dev.ringway.edge.proxy.GroupSettings;
import dev.ringway.edge.proxy.HashKey;
import dev.ringway.edge.proxy.Timeouts;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class BalancingTest extends Stage {
  private static final Duration HOUR = Duration.ofHours(1);
  private static final Check SELDOM = new Check(null, HOUR, HOUR);

  private static List<String> bodies(Edge edge, int count, String... headers) throws IOException {
    List<String> bodies = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      bodies.add(get(edge, "/", headers).body());
    }
    return bodies;
  }

  @Test
  void backendsTakeTurns() throws IOException {
    assertThat(bodies(edge(site(Site.saying("a")), site(Site.saying("b"))), 4))
        .containsExactlyInAnyOrder("a", "a", "b", "b");
  }

  @Test
  void twoEdgesAgreeOnKeysAndCookiesWhateverTheOrderOfTheirLists() throws IOException {
    Site a = site(Site.saying("a"));
    Site b = site(Site.saying("b"));
    Site c = site(Site.saying("c"));
    HashKey user = HashKey.cookie("user");
    Edge one = edge(proxying(groupOf(a, b, c).balancedBy(Strategy.BOUNDED_HASH, user, "pin")));
    Edge two = edge(proxying(groupOf(c, a, b).balancedBy(Strategy.BOUNDED_HASH, user, "pin")));
    Set<String> used = new HashSet<>();
    for (int i = 0; i < 40; i++) {
      Message first = get(one, "/", "Cookie: user=" + i);
      assertThat(get(two, "/", "Cookie: x=y; user=" + i).body()).isEqualTo(first.body());
      String pin = first.header("set-cookie").split(";", 2)[0];
      Message pinned = get(two, "/", "Cookie: user=other; " + pin);
      assertThat(pinned.body()).isEqualTo(first.body());
      assertThat(pinned.header("set-cookie")).isNull();
      used.add(first.body());
    }
    assertThat(used).hasSize(3);
  }

  @Test
  void aStickyCookieIsLeftOffWhatIsCachedForEverybody() throws IOException {
    Site site = site(Site.saying("", "Cache-Control: max-age=60"));
    Edge edge = edge(proxying(groupOf(site).balancedBy(Strategy.WEIGHTED, HashKey.NONE, "pin")));
    assertThat(get(edge, "/").header("set-cookie")).isNull();
    assertThat(get(edge, "/").header("set-cookie")).isNull();
    assertThat(site.heads).hasSize(1);
  }

  @Test
  void aDrainingBackendKeepsOnlyItsOwnClientsAndADeadOneLosesThem() throws IOException {
    Site a = site(Site.saying("a"));
    Site b = site(Site.saying("b"));
    Edge edge = edge(proxying(groupOf(a, b).balancedBy(Strategy.WEIGHTED, HashKey.NONE, "pin")));
    String pin = "Cookie: pin=" + backend(edge, a.url()).id();
    backend(edge, a.url()).setDraining(true);
    assertThat(bodies(edge, 3)).containsOnly("b");
    assertThat(bodies(edge, 3, pin)).containsOnly("a");
    a.close();
    assertThat(get(edge, "/", pin).header("set-cookie")).contains(backend(edge, b.url()).id());
    backend(edge, b.url()).setDraining(true);
    assertThat(get(edge, "/").status()).isEqualTo(503);
  }

  @Test
  void aBackendThatAsksToComeBackLaterKeepsItsClientsAndGetsNoNewOnes() throws IOException {
    Site full =
        site(
            (head, edge) ->
                edge.send("HTTP/1.1 503 X\r\nRetry-After: 1\r\nContent-Length: 1\r\n\r\nf"));
    HealthRules rules = new HealthRules(2, 2, 3, HOUR, Duration.ZERO);
    Edge edge =
        edge(
            proxying(
                groupOf(full, site(Site.saying("ok")))
                    .balancedBy(Strategy.WEIGHTED, HashKey.NONE, "pin")
                    .checkedBy(SELDOM, rules)));
    assertThat(List.of(get(edge, "/"), get(edge, "/")))
        .filteredOn(response -> response.status() == 503)
        .singleElement()
        .matches(response -> response.header("set-cookie") == null);

    assertThat(bodies(edge, 6, "Cookie: pin=" + backend(edge, full.url()).id())).containsOnly("f");
    assertThat(bodies(edge, 4)).containsOnly("ok");
  }

  @Test
  void aPostThatWasNeverSentGoesToAnotherBackendWithItsBody() throws IOException {
    Site live = site(Site.saying(""));
    Peer client = client(edge(proxying(GroupSettings.of(List.of(nobody(), live.url(), nobody())))));
    for (int i = 0; i < 6; i++) {
      assertThat(client.ask(request("POST /", "Content-Length: 1") + i).body()).isEqualTo("" + i);
    }
    assertThat(live.heads).hasSize(6);
  }

  @Test
  void aGetGoesToAnotherBackendIfTheFirstDiesWithinASmallResponseAndThatOneIsEjected()
      throws IOException {
    Site dying =
        site((head, edge) -> edge.send("HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nha").close());
    HealthRules rules = new HealthRules(2, 2, 3, HOUR, Duration.ZERO);
    Edge edge = edge(proxying(groupOf(dying, site(Site.saying("ok"))).checkedBy(SELDOM, rules)));
    assertThat(bodies(edge, 12)).containsOnly("ok");
    assertThat(dying.heads).hasSize(3);
    assertThat(backend(edge, dying.url()).state()).isEqualTo(State.DOWN);
  }

  @Test
  void aBackendThatOnlySaysItIsUnavailableIsEjected() throws IOException {
    Site sick = site((head, edge) -> edge.send("HTTP/1.1 503 X\r\nContent-Length: 0\r\n\r\n"));
    HealthRules rules = new HealthRules(2, 2, 3, HOUR, Duration.ZERO);
    bodies(edge(proxying(groupOf(sick, site(Site.saying("ok"))).checkedBy(SELDOM, rules))), 12);
    assertThat(sick.heads).hasSize(3);
  }

  @Test
  void aGetThatKillsEveryBackendIsSentOnlyThreeTimes() throws IOException {
    Site[] sites = new Site[5];
    for (int i = 0; i < sites.length; i++) {
      sites[i] = site((head, edge) -> edge.close());
    }
    assertThat(get(edge(sites), "/").status()).isEqualTo(502);
    assertThat(List.of(sites).stream().mapToInt(site -> site.heads.size()).sum()).isEqualTo(3);
  }

  @Test
  void aGetThatMeetsAClosingIdleConnectionIsSentAgain() throws IOException {
    Site site =
        site(
            (head, edge) -> {
              edge.answer("ok");
              edge.readHead();
              edge.close();
            });
    Edge edge = edge(site);
    Peer client = client(edge);
    assertThat(client.ask(request("GET /1")).body()).isEqualTo("ok");
    assertThat(client.ask(request("GET /2")).body()).isEqualTo("ok");
    assertThat(backend(edge, site.url()).target().failures()).isZero();
  }

  @Test
  void aSilentBackendGives504AndNoRetry() throws IOException {
    Site one = site((head, edge) -> edge.readToEnd());
    Site two = site((head, edge) -> edge.readToEnd());
    Edge edge = edge(proxying(groupOf(one, two).limitedBy(new Timeouts(HOUR, SHORT, HOUR), 9)));
    assertThat(get(edge, "/").status()).isEqualTo(504);
    await().until(() -> one.heads.size() + two.heads.size() == 1);
  }

  @Test
  void aFullGroupRefusesAtOnce() throws IOException {
    Site site = site((head, edge) -> edge.readToEnd());
    Edge edge = edge(proxying(groupOf(site).limitedBy(Timeouts.DEFAULT, 1)));
    client(edge).send(request("GET /1"));
    await().until(() -> site.heads.size() == 1);
    assertThat(get(edge, "/2").status()).isEqualTo(503);
  }

  @Test
  void checksTakeABackendOutAndPutItBack() throws IOException {
    AtomicBoolean well = new AtomicBoolean();
    Site flaky =
        site(
            (head, edge) ->
                edge.send(
                    "HTTP/1.1 %d X\r\nContent-Length: 1\r\n\r\nf"
                        .formatted(well.get() ? 200 : 503)));
    Check check = new Check("/health", Duration.ofMillis(20), HOUR);
    HealthRules rules = new HealthRules(2, 2, 3, HOUR, Duration.ZERO);
    Edge edge = edge(proxying(groupOf(flaky, site(Site.saying("ok"))).checkedBy(check, rules)));
    await().until(() -> backend(edge, flaky.url()).state() == State.DOWN);
    assertThat(bodies(edge, 4)).containsOnly("ok");
    assertThat(flaky.heads).allMatch(head -> head.target().equals("/health"));
    well.set(true);
    await().until(() -> bodies(edge, 2).contains("f"));
  }

  @Test
  void aCheckFailsWhenNothingListensOrNothingAnswers() throws IOException {
    Site silent = site((head, edge) -> edge.readToEnd());
    Duration brief = Duration.ofMillis(20);
    Edge asking =
        edge(
            proxying(groupOf(silent).checkedBy(new Check("/", brief, brief), HealthRules.DEFAULT)));
    GroupSettings gone = GroupSettings.of(List.of(nobody()));
    Edge dialling =
        edge(proxying(gone.checkedBy(new Check(null, brief, HOUR), HealthRules.DEFAULT)));
    await().until(() -> backend(asking, silent.url()).state() == State.DOWN);
    await().until(() -> dialling.groups().get(0).backends().get(0).state() == State.DOWN);
  }

  @Test
  void redirectModeSendsTheClientToTheBackend() throws IOException {
    Site site = site(Site.saying(""));
    Message response =
        get(
            edge(
                listening()
                    .group(GROUP, groupOf(site))
                    .route(Route.toAll(new Route.Redirect(GROUP)))),
            "//a?b");
    assertThat(response.status()).isEqualTo(307);
    assertThat(response.header("location")).isEqualTo(site.url() + "//a?b");
    assertThat(response.header("cache-control")).isEqualTo("no-store");
    assertThat(site.heads).isEmpty();
  }
}
