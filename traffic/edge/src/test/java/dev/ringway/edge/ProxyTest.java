package dev.ringway.edge;

import static dev.ringway.edge.Peer.request;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.ringway.edge.Peer.Message;
import dev.ringway.edge.proxy.GroupSettings;
import dev.ringway.transport.Network;
import java.io.EOFException;
import java.io.IOException;
import java.net.SocketException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** HTTP/1.1 on both sides. */
class ProxyTest extends Stage {
  @Test
  void requestsShareOneConnectionToTheBackend() throws IOException {
    Site site = site(Site.saying("got "));
    Peer client = client(edge(site));
    assertThat(client.ask(request("GET /a?b=%20c")).body()).isEqualTo("got ");
    assertThat(site.last().startLine()).isEqualTo("GET /a?b=%20c HTTP/1.1");
    assertThat(client.ask(request("PUT /", "Content-Length: 3") + "abc").body())
        .isEqualTo("got abc");
    String chunks = "2\r\nde\r\n1;x=y\r\nf\r\n0\r\n\r\n";
    assertThat(client.ask(request("POST /", "Transfer-Encoding: chunked") + chunks).body())
        .isEqualTo("got def");
    assertThat(site.connections).hasSize(1);
  }

  @Test
  void pipelinedRequestsAreAnsweredInOrderEvenAfterAHalfClose() throws IOException {
    Site site = site((head, edge) -> edge.answer(head.target(), "Cache-Control: max-age=60"));
    Peer client = client(edge(site));
    StringBuilder requests = new StringBuilder();
    for (int i = 0; i < 300; i++) {
      requests.append(request("GET /" + i % 7));
    }
    client.send(requests.toString()).socket.shutdownOutput();
    for (int i = 0; i < 300; i++) {
      assertThat(client.readMessage().body()).isEqualTo("/" + i % 7);
    }
    assertThat(client.hangsUp()).isTrue();
    assertThat(site.heads).hasSize(7);
  }

  @Test
  void aRequestThatComesByteByByteIsUnderstood() throws IOException {
    Peer client = client(edge(site(Site.saying(""))));
    for (char next : (request("POST /", "Content-Length: 2") + "hi").toCharArray()) {
      client.send(String.valueOf(next));
    }
    assertThat(client.readMessage().body()).isEqualTo("hi");
  }

  @Test
  void anOptionsOrATraceGoesOnlyAsFarAsItAsks() throws IOException {
    Site site = site(Site.saying(""));
    Peer client = client(edge(site));
    assertThat(client.ask(request("OPTIONS *", "Max-Forwards: 0")).status()).isEqualTo(200);
    assertThat(client.ask(request("TRACE /", "Max-Forwards: 0")).status()).isEqualTo(501);
    assertThat(site.heads).isEmpty();
    client.ask(request("TRACE /", "Max-Forwards: 3"));
    assertThat(site.last().headers().toString()).contains("max-forwards: 2");
    client.ask(request("GET /", "Max-Forwards: 0"));
    assertThat(site.last().headers().toString()).contains("Max-Forwards: 0");
  }

  @Test
  void onlyALengthOrChunksGiveARequestABody() throws IOException {
    Site site = site(Site.saying("got "));
    Peer client = client(edge(site));
    client.send(
        request("GET /", "Sec-WebSocket-Key1: 1", "Sec-WebSocket-Key2: 2") + request("GET /next"));
    assertThat(client.readMessage().body()).isEqualTo("got ");
    assertThat(client.readMessage().status()).isEqualTo(200);
    assertThat(site.last().startLine()).isEqualTo("GET /next HTTP/1.1");
  }

  @Test
  void whatConcernsOneConnectionStopsAtTheEdge() throws IOException {
    Site site = site(Site.saying("", "Connection: x-inner", "X-Inner: 1", "Keep-Alive: timeout=5"));
    Message response =
        client(edge(site))
            .ask(
                request(
                        "POST /",
                        "Connection: x-hop, content-length, x-forwarded-for, upgrade",
                        "Upgrade: h2c",
                        "X-Hop: 1",
                        "Proxy-Authorization: secret",
                        "X-Kept: caf\u00e9",
                        "Content-Length: 2")
                    + "hi");
    assertThat(response.body()).isEqualTo("hi");
    assertThat(response.headers().toString().toLowerCase(Locale.ROOT))
        .doesNotContain("inner", "keep-alive")
        .contains("date:");
    assertThat(site.last().headers().toString())
        .doesNotContainIgnoringCase("hop", "h2c", "secret")
        .contains("X-Kept: caf\u00e9", "x-forwarded-for: 127.0.0.1");
  }

  @Test
  void aClientCannotForgeWhereItIs() throws IOException {
    Site site = site(Site.saying(""));
    get(
        edge(site),
        "/",
        "Host: Shop.Test:80",
        "Forwarded: for=forged",
        "X-Forwarded-For: 10.9.9.9",
        "X_Forwarded_Host: forged",
        "X-Forwarded-Proto: https",
        "X-Forwarded-Prefix: /forged",
        "Client-IP: 10.9.9.9",
        "X-Real-IP: 10.9.9.9");
    assertThat(site.last().headers().toString()).doesNotContain("forged", "10.9.9.9", "https");
    assertThat(site.last().header("host")).isEqualTo("shop.test");
    assertThat(site.last().header("forwarded"))
        .isEqualTo("for=127.0.0.1;host=\"shop.test\";proto=http");
  }

  @Test
  void aTrustedProxyIsBelievedAsFarAsItsOwnClient() throws IOException {
    Site site = site(Site.saying(""));
    Edge edge =
        edge(
            proxying(groupOf(site))
                .trust(Network.parse("127.0.0.0/8"))
                .trust(Network.parse("fd00::/8")));
    get(edge, "/", "X-Forwarded-For: 10.9.9.9, 2001:db8::7, fd00::1", "X-Forwarded-Proto: https");
    assertThat(site.last().header("x-forwarded-for")).isEqualTo("2001:db8::7, 127.0.0.1");
    assertThat(site.last().header("forwarded"))
        .isEqualTo("for=\"[2001:db8::7]\";host=\"site.test\";proto=https");
  }

  @Test
  void responsesWithoutABodyLeaveTheConnectionUsable() throws IOException {
    Site site =
        site(
            (head, edge) ->
                edge.send(
                    "HTTP/1.1 %s X\r\nContent-Length: 5\r\n\r\n"
                        .formatted(head.target().substring(1))));
    Peer client = client(edge(listening().group(GROUP, groupOf(site)).route(uncached())));
    assertThat(client.send(request("HEAD /200")).readHead().header("content-length"))
        .isEqualTo("5");
    assertThat(client.send(request("GET /304")).readHead().status()).isEqualTo(304);
    assertThat(client.send(request("GET /204")).readHead().header("content-length")).isNull();
    assertThat(site.connections).hasSize(1);
  }

  private static Route uncached() {
    return new Route(null, "/", false, new Route.Proxy(GROUP), null);
  }

  @Test
  void hintsAndTrailersPass() throws IOException {
    Site site =
        site(
            (head, edge) ->
                edge.send(
                    "HTTP/1.1 103 Early Hints\r\nLink: </a>\r\n\r\nHTTP/1.1 200 OK\r\n"
                        + "Transfer-Encoding: chunked\r\n\r\n2\r\nhi\r\n0\r\nSum: 7\r\n\r\n"));
    Peer client = client(edge(listening().group(GROUP, groupOf(site)).route(uncached())));
    assertThat(client.ask(request("GET /")).header("link")).isEqualTo("</a>");
    assertThat(client.readMessage().header("sum")).isEqualTo("7");
  }

  @Test
  void aClientThatWaitsToContinueIsInvited() throws IOException {
    Site site = site(Site.saying(""));
    Peer client = client(edge(site));
    assertThat(client.ask(request("PUT /", "Expect: 100-continue", "Content-Length: 2")).status())
        .isEqualTo(100);
    assertThat(client.ask("hi").body()).isEqualTo("hi");
    assertThat(site.last().header("expect")).isNull();
  }

  @Test
  void aBodyThatEndsWithItsConnectionReachesNewAndOldClients() throws IOException {
    Edge edge = edge(site((head, peer) -> peer.send("HTTP/1.0 200 OK\r\n\r\nall of it").close()));
    assertThat(get(edge, "/").body()).isEqualTo("all of it");
    Peer old = client(edge).send("GET / HTTP/1.0\r\nConnection: keep-alive\r\n\r\n");
    assertThat(old.readHead().header("connection")).isEqualTo("close");
    assertThat(old.readToEnd()).isEqualTo("all of it");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Content-Length: 99\r\n\r\npart",
        "Transfer-Encoding: chunked\r\n\r\n4\r\npart\r\n"
      })
  void aBodyThatIsCutOffNeverLooksWhole(String rest) throws IOException {
    CountDownLatch[] seen = {null};
    Site site =
        site(
            (head, edge) -> {
              edge.send("HTTP/1.1 200 OK\r\nCache-Control: max-age=60\r\n" + rest);
              seen[0].await();
              edge.close();
            });
    Edge edge = edge(site);
    for (String version : List.of("HTTP/1.1", "HTTP/1.0")) {
      seen[0] = new CountDownLatch(1);
      Peer client = client(edge).send("GET / " + version + "\r\nHost: a\r\n\r\n");
      Message head = client.readHead();
      seen[0].countDown();
      if (head.header("content-length") == null && head.header("transfer-encoding") == null) {
        assertThatThrownBy(client::readToEnd).isInstanceOf(SocketException.class);
      } else {
        assertThatThrownBy(() -> client.readBody(head)).isInstanceOf(EOFException.class);
      }
    }
    assertThat(site.heads).hasSize(2);
  }

  @Test
  void bytesBeyondAResponseReachNobody() throws IOException {
    String forged = "HTTP/1.1 200 OK\r\nContent-Length: 6\r\n\r\nforged";
    Peer client =
        client(
            edge(
                site(
                    (head, edge) ->
                        edge.send("HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nok" + forged))));
    assertThat(client.ask(request("GET /1")).body()).isEqualTo("ok");
    assertThat(client.ask(request("GET /2")).body()).isEqualTo("ok");
  }

  @Test
  void aBodyThatABackendTakesForARequestAnswersNobodyElse() throws IOException {
    CountDownLatch victimAsked = new CountDownLatch(1);
    Site site =
        site(
            (head, edge) -> {
              if (head.target().equals("/hidden")) {
                victimAsked.await();
              }
              edge.answer(head.target());
            });
    Edge edge = edge(site);
    Peer client = client(edge);
    String hidden = request("GET /hidden");
    client.ask(request("GET /", "Content-Length: " + hidden.length()) + hidden);
    client.send(request("GET /victim"));
    await().until(() -> backend(edge, site.url()).target().requests() == 2);
    victimAsked.countDown();
    assertThat(client.readMessage().body()).isEqualTo("/victim");
  }

  @Test
  void aConnectionThatAUserHasLoggedInIsNotUsedAgain() throws IOException {
    Site site = site(Site.saying(""));
    Peer client = client(edge(site));
    client.ask(request("GET /", "Authorization: NTLM abc"));
    client.ask(request("GET /"));
    assertThat(site.connections).hasSize(2);
  }

  @Test
  void anAnswerBeforeTheWholeBodyReachesTheClient() throws IOException {
    Site site =
        site(
            (head, edge) ->
                edge.send("HTTP/1.1 413 Too Large\r\nContent-Length: 0\r\n\r\n").readToEnd());
    Peer client = client(edge(site));
    Message response =
        client.ask(request("POST /", "Content-Length: 9999999") + "x".repeat(50_000));
    assertThat(response.status()).isEqualTo(413);
    assertThat(response.header("connection")).isEqualTo("close");
  }

  @Test
  void theMostExactHostAndThenTheLongestPathWins() throws IOException {
    EdgeSettings settings = listening();
    String[][] routes = {
      {"any", null, "/"},
      {"api", null, "/api/"},
      {"domain", "*.shop.test", "/"},
      {"www", "WWW.shop.test", "/v2"}
    };
    for (String[] route : routes) {
      Site site = site((head, edge) -> edge.answer(route[0] + " " + head.target()));
      settings
          .group(route[0], groupOf(site))
          .route(
              new Route(
                  route[1], route[2], route[0].equals("www"), new Route.Proxy(route[0]), null));
    }
    Edge edge = edge(settings);
    assertThat(get(edge, "/api?x").body()).isEqualTo("api /api?x");
    for (String odd : List.of("/%61pi/x", "//api/x", "/api;a/x", "/api%2fx")) {
      assertThat(get(edge, odd).status()).as(odd).isEqualTo(400);
    }
    assertThat(get(edge, "/api/%61//b;c").body()).isEqualTo("api /api/%61//b;c");
    assertThat(get(edge, "/", "Host: a.shop.test.").body()).isEqualTo("domain /");
    assertThat(get(edge, "/apiary").body()).isEqualTo("any /apiary");
    assertThat(get(edge, "/api", "Host: a.shop.test:81").body()).isEqualTo("domain /api");
    assertThat(get(edge, "/", "Host: myshop.test").body()).isEqualTo("any /");
    assertThat(get(edge, "/v2?q", "Host: www.shop.test").body()).isEqualTo("www /?q");
    assertThat(get(edge, "http://www.shop.test/v2/a").body()).isEqualTo("www /a");
  }

  @Test
  void aBackendCanBeSentItsOwnHost() throws IOException {
    Site site = site(Site.saying(""));
    get(edge(proxying(groupOf(site).reachedBy(null, GroupSettings.OWN_HOST))), "/");
    assertThat(site.last().header("host")).isEqualTo("127.0.0.1:" + site.port());
    assertThat(site.last().header("x-forwarded-host")).isEqualTo("site.test");
  }

  @Test
  void theAccessLogHasALineForEachRequestAndSurvivesRotation(@TempDir Path folder)
      throws IOException {
    Path log = folder.resolve("access.log");
    Edge edge =
        edge(
            proxying(groupOf(site(Site.saying("hi", "Cache-Control: max-age=60")))).accessLog(log));
    get(edge, "/a?token=secret", "User-Agent: a\"b\u00e9");
    await().until(() -> Files.readString(log).endsWith("\n"));
    assertThat(Files.readString(log))
        .contains(
            "\"path\":\"/a\"", "\"status\":200,\"bytes\":2,", "\"agent\":\"a\\u0022b\\u00e9\"")
        .doesNotContain("secret");
    Files.delete(log);
    get(edge, "/a?token=secret");
    get(edge, "/../a");
    await().until(() -> Files.exists(log) && Files.readAllLines(log).size() == 2);
    assertThat(Files.readAllLines(log).get(0)).contains("\"bytes\":2,", "; hit");
    assertThat(Files.readAllLines(log).get(1)).contains("\"status\":400");
  }
}
