package dev.ringway.edge;

import static dev.ringway.edge.Peer.request;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.ringway.edge.Peer.Message;
import dev.ringway.edge.server.ClientLimits;
import dev.ringway.transport.Address;
import dev.ringway.transport.ListenSettings;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class BadInputTest extends Stage {
  private static final Duration LONG = Duration.ofMinutes(1);
  private static final String CHUNKED = "Transfer-Encoding: chunked";

  static Stream<Arguments> badHeads() {
    return Stream.of(
        arguments(400, request("POST /", "Content-Length: 5", CHUNKED) + "0\r\n\r\n"),
        arguments(400, request("POST /", "Content-Length: 0", "Content-Length: 5")),
        arguments(400, request("POST /", "Content-Length: +0")),
        arguments(400, request("POST /", "Content-Length: 99999999999999999999")),
        arguments(400, request("POST /", "Transfer-Encoding : chunked")),
        arguments(400, request("POST /", "Transfer-Encoding: xchunked")),
        arguments(400, request("POST /", "Transfer-Encoding: chunked, identity")),
        arguments(501, request("POST /", "Transfer-Encoding: gzip, chunked") + "0\r\n\r\n"),
        arguments(400, "POST / HTTP/1.0\r\n" + CHUNKED + "\r\n\r\n0\r\n\r\n"),
        arguments(400, request("GET /", "X: a\nContent-Length: 0")),
        arguments(400, request("GET /", "X: a\rb")),
        arguments(400, request("GET /", "X: a\0b")),
        arguments(400, request("GET /", "Host: a", "Host: b")),
        arguments(400, request("GET /", "Host: a/b")),
        arguments(400, request("GET /", "Host: a:99999")),
        arguments(400, "GET / HTTP/1.1\r\n\r\n"),
        arguments(400, request("GET http://user@a/")),
        arguments(400, request("GET a")),
        arguments(400, request("GET /a#b")),
        arguments(400, request("GET /a/../b")),
        arguments(400, request("GET /a%2f..%2Fb")),
        arguments(400, request("GET /a\\..\\b")),
        arguments(400, request("GET /a/%2E%2e;/b")),
        arguments(400, request("GET /", "Upgrade: websocket", "Content-Length: 1") + "x"),
        arguments(400, "nonsense\r\n\r\n"),
        arguments(505, "GET / HTTP/3.0\r\nHost: a\r\n\r\n"),
        arguments(501, request("CONNECT 127.0.0.1:1")),
        arguments(417, request("GET /", "Expect: more")),
        arguments(414, request("GET /" + "a".repeat(20_000))),
        arguments(431, request("GET /", "X: " + "a".repeat(70_000))));
  }

  @ParameterizedTest(name = "[{index}] {0}")
  @MethodSource("badHeads")
  void aBadHeadIsRefusedAndNothingAfterItIsRead(int status, String raw) throws IOException {
    Site site = site(Site.saying(""));
    Peer client = client(edge(site));
    assertThat(client.ask(raw + request("GET /hidden")).status()).isEqualTo(status);
    assertThat(client.hangsUp()).isTrue();
    assertThat(site.heads).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"zz\r\n", "1\nx\r\n0\r\n\r\n", "1\r\nxyz\r\n0\r\n\r\n", "1\r\nx\r\n"})
  void aBodyThatIsMalformedOrCutOffNeverReachesABackendWhole(String chunks) throws Exception {
    CompletableFuture<String> received = new CompletableFuture<>();
    Site site = site((head, edge) -> received.complete(edge.readToEnd()));
    Peer client = client(edge(site)).send(request("POST /", CHUNKED));
    await().until(() -> !site.heads.isEmpty());
    client.send(chunks).socket.shutdownOutput();
    assertThat(client.readMessage().status()).isEqualTo(400);
    assertThat(received.get()).doesNotContain("0\r\n\r\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "nonsense\r\n\r\n",
        "HTTP/1.1 200 OK\r\nContent-Length: 1\r\nContent-Length: 2\r\n\r\nab",
        "HTTP/1.1 200 OK\r\nContent-Length: 1\r\n" + CHUNKED + "\r\n\r\n0\r\n\r\n",
        "HTTP/1.1 200 OK\r\nTransfer-Encoding: gzip, chunked\r\n\r\n0\r\n\r\n",
        "HTTP/1.1 200 a\rb\r\nContent-Length: 0\r\n\r\n",
        "HTTP/1.1 20 OK\r\nContent-Length: 0\r\n\r\n",
        "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\n\r\n"
      })
  void aBadResponseBecomesA502(String raw) throws IOException {
    Message response = get(edge(site((head, edge) -> edge.send(raw))), "/");
    assertThat(response.status()).isEqualTo(502);
    assertThat(response.body()).doesNotContain("127.0.0.1");
  }

  private Edge impatient(ClientLimits limits, Site site) {
    return edge(proxying(groupOf(site)).clientLimits(limits));
  }

  @Test
  void aHeadThatTricklesInIsRefusedThoughItNeverPauses() throws IOException {
    Peer client = client(impatient(new ClientLimits(SHORT, LONG, LONG), site(Site.saying(""))));
    client.send("GET / HTTP/1.1\r\n");
    await()
        .pollInterval(Duration.ofMillis(20))
        .until(() -> client.send("X: y\r\n").in.available() > 0);
    assertThat(client.readMessage().status()).isEqualTo(408);
  }

  @Test
  void aBodyThatTricklesInIsRefusedAndFreesItsBackend() throws IOException {
    Site site = site(Site.saying(""));
    Edge edge = impatient(new ClientLimits(LONG, SHORT, LONG), site);
    Peer client = client(edge).send(request("POST /", "Content-Length: 100000"));
    await().pollInterval(Duration.ofMillis(20)).until(() -> client.send("x").in.available() > 0);
    assertThat(client.readMessage().status()).isEqualTo(408);
    assertThat(backend(edge, site.url()).inFlight()).isZero();
    assertThat(backend(edge, site.url()).target().failures()).isZero();
  }

  @Test
  void aClientThatReadsNothingIsDroppedWithItsBackendConnection() throws IOException {
    Site site =
        site(
            (head, edge) -> {
              edge.send("HTTP/1.1 200 OK\r\nContent-Length: 99999999999\r\n\r\n");
              while (true) {
                edge.send("x".repeat(65_536));
              }
            });
    Edge edge = impatient(new ClientLimits(LONG, SHORT, LONG), site);
    client(edge).send(request("GET /")).readHead();
    await().until(() -> site.connections.get(0).socket.isClosed());
    await().until(() -> edge.figures().get("connections") == 0);
  }

  @Test
  void idleConnectionsAreClosedWhetherOrNotTheyHaveSpoken() throws IOException {
    Edge edge =
        impatient(new ClientLimits(LONG, LONG, Duration.ofMillis(700)), site(Site.saying("")));
    Peer silent = client(edge);
    Peer served = client(edge);
    served.ask(request("GET /"));
    assertThat(silent.hangsUp()).isTrue();
    assertThat(served.hangsUp()).isTrue();
  }

  @Test
  void aConnectionPastTheLimitIsClosed() throws IOException {
    ListenSettings one = new ListenSettings(Address.loopback(0), 16, 1, false, true, 0);
    Edge edge =
        edge(
            bare()
                .listen(new EdgeSettings.Port(one, null, null))
                .group(GROUP, groupOf(site(Site.saying("hi"))))
                .route(Route.toAll(new Route.Proxy(GROUP))));
    Peer first = client(edge);
    first.ask(request("GET /"));
    assertThat(client(edge).hangsUp()).isTrue();
    assertThat(first.ask(request("GET /")).body()).isEqualTo("hi");
  }
}
