package dev.ringway.app.admin;

import static dev.ringway.app.admin.ScriptedRing.CALM;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import dev.ringway.app.admin.RingApi.Action;
import dev.ringway.app.admin.RingReport.Member;
import dev.ringway.pool.PoolSettings;
import dev.ringway.ring.Distribution;
import dev.ringway.ring.KeyHash;
import dev.ringway.ring.Placement;
import dev.ringway.ring.Server;
import dev.ringway.ring.change.Changes;
import dev.ringway.ring.change.Members;
import dev.ringway.ring.change.RingState;
import dev.ringway.testkit.Wire;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdminServerTest {
  private static final String LOCAL = "Host: localhost:1\r\n";
  private static final String JSON = LOCAL + "Content-Type: application/json; charset=utf-8\r\n";

  private AdminServer server;

  @BeforeEach
  void start() throws IOException {
    RingState adding = Changes.add(CALM, new Server("127.0.0.1", 4, 3, null));
    server =
        AdminPorts.serve(
            0, List.of(new ScriptedRing(CALM).api("main"), new ScriptedRing(adding).api("a&b ü")));
  }

  @AfterEach
  void stop() {
    server.close();
  }

  @Test
  void theStatusHasTheDocumentedFields() throws IOException {
    assertThat(send("GET /ring?pool=main", LOCAL, ""))
        .contains(
            "200 OK",
            "{\"pool\":\"main\"",
            "\"epoch\":1,\"leader\":null,\"leadsHere\":true",
            "\"coordinatorAnswers\":true",
            "\"step\":null,\"aborted\":false,\"keysMoved\":0,\"keysExpected\":0",
            "{\"address\":\"127.0.0.1:2\",\"name\":\"b\",\"weight\":1",
            "\"health\":\"old_data\",\"role\":\"in\"");
    assertThat(send("GET /ring", LOCAL, "")).contains(" 400 ", "name one of main, a&b ü");
  }

  @Test
  void aChangeShowsSharesBeforeAndAfter() throws IOException {
    String answer = send("GET /ring?pool=a%26b+%C3%BC", LOCAL, "");
    RingReport report = Json.readAnswer(answer.substring(answer.indexOf('{')), RingReport.class);

    assertThat(report.step()).isEqualTo("prepare");
    assertThat(report.servers()).map(Member::role).containsExactly("in", "in", "in", "joining");
    assertThat(report.servers().get(0).share()).isCloseTo(1 / 3.0, within(0.01));
    assertThat(report.servers().get(3).share()).isZero();
    assertThat(report.servers().get(3).shareAfter()).isCloseTo(0.5, within(0.01));
  }

  @Test
  void serversThatFailedOrLeaveHaveTheirRoles() {
    Members bIsOut = new Members(Placement.DEFAULT, ScriptedRing.SERVERS, Set.of("127.0.0.1:2"));
    RingState failing = new RingState(CALM.cluster(), 9, bIsOut, "l", null, Set.of("127.0.0.1:3"));
    assertThat(new ScriptedRing(failing).api("p").report().servers())
        .map(Member::role)
        .containsExactly("in", "out", "fenced");
    assertThat(new ScriptedRing(Changes.remove(CALM, "a")).api("p").report().servers())
        .map(Member::role)
        .containsExactly("leaving", "in", "in");
  }

  @Test
  void aConfiguredRingSurvivesTheJourneyAsJson() {
    Placement placement = new Placement(Distribution.RING, KeyHash.FNV1A_64, "$$", 7);
    List<Server> servers =
        List.of(new Server("::1", 5, 2, "zoë"), new Server("/run//a.sock", 0, 1, null));
    Order order = new Order();
    order.setRing(ScriptedRing.pool("main", servers, PoolSettings.Data.CACHE));
    order.placement = Order.Rule.of(placement);

    Order received = Json.readOrder(Json.write(order).getBytes(UTF_8), Order.class);

    assertThat(new ScriptedRing(CALM).api("main").change(Action.APPLY, received).apply(CALM))
        .isEqualTo(Changes.apply(CALM, placement, servers));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          add    | {"server":"127.0.0.1:4"}             | 409 | --zookeeper
          add    | {"server":"localhost:99"}            | 409 | clients connect
          add    | {"server":"nonsense"}                | 400 | host:port
          add    | {"server":"127.0.0.1:4","weight":0}  | 400 | 1 or more
          add    | {"server":"127.0.0.1:4","rate":-1}   | 400 | 0 for no limit
          add    | {"server":"127.0.0.1:4","plna":true} | 400 | 'plna' is unknown
          weight | {"server":"a","weight":1.5}          | 400 | 'weight' has a value of the wrong type
          weight | {"server":"a"}                       | 400 | 'weight' is missing
          apply  | {"servers":[null]}                   | 400 | 'address' is missing
          wipe   | {"server":"a","plan":true}           | 400 | have a plan
          abort  | {"pool":"mian"}                      | 400 | did you mean 'main'
          abort  | [1                                   | 400 | not a JSON object
          abort  | null                                 | 400 | is missing
          abrot  | {}                                   | 404 | did you mean 'abort'
          """)
  void aFaultyOrderIsNamedWithItsFix(String action, String body, int status, String fix)
      throws IOException {
    assertThat(send("POST /ring/" + action + "?pool=main", JSON, body))
        .contains(" " + status + " ", "{\"error\":", fix);
  }

  @Test
  void whatAWebPageCouldSendIsRefused() throws IOException {
    assertThat(send("GET /pools", "Host: 127.0.0.1.example\r\n", "")).contains(" 403 ");
    assertThat(send("GET /pools", "", "")).contains(" 403 ");
    assertThat(send("POST /ring/abort", JSON + "Origin: http://localhost:2\r\n", ""))
        .contains(" 403 ");
    assertThat(send("POST /ring/abort", LOCAL + "Content-Type: text/plain\r\n", ""))
        .contains(" 415 ");
    assertThat(send("GET /ring/abort", JSON, "")).contains(" 405 ");
    assertThat(send("GET /pools", LOCAL + "Origin: http://localhost:1\r\n", "")).contains(" 200 ");
  }

  @Test
  void aBodyHasALimit() throws IOException {
    assertThat(send("POST /ring/abort", JSON, " ".repeat(Request.MAX_BODY_BYTES + 1)))
        .contains(" 413 ");
  }

  @Test
  void fewLargeBodiesAreReadAtOnceAndSmallOnesPassThem() throws IOException {
    String large = " ".repeat(Request.SMALL_BODY_BYTES) + "{}";
    String head = "POST /ring/abort HTTP/1.1\r\n" + JSON + "Content-Length: ";
    List<Wire> slow = new ArrayList<>();
    try {
      await()
          .until(
              () -> {
                slow.add(Wire.to(server.address().port()));
                slow.get(slow.size() - 1).send(head + Request.MAX_BODY_BYTES + "\r\n\r\n" + large);
                return send("POST /ring/abort", JSON, large).contains(" 503 ");
              });
      assertThat(send("POST /ring/abort", JSON, "{}")).contains("name one of");
    } finally {
      slow.forEach(Wire::close);
    }
    await().until(() -> send("POST /ring/abort", JSON, large).contains("name one of"));
  }

  @Test
  void aHeadHasALimit() throws IOException {
    String filler = "X: " + "x".repeat(AdminServer.MAX_HEAD_BYTES - 1000) + "\r\n";
    assertThat(send("GET /pools", LOCAL + filler, "")).contains("200 OK");
    try (Wire client = Wire.to(server.address().port())) {
      client.send("GET /pools HTTP/1.1\r\n" + LOCAL + filler + filler + "\r\n");
      assertThat(client.closedByPeer()).isTrue();
    }
  }

  private String send(String request, String headers, String body) throws IOException {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.address().port())) {
      String head = request + " HTTP/1.1\r\n" + headers + "Connection: close\r\n";
      socket
          .getOutputStream()
          .write((head + "Content-Length: " + body.length() + "\r\n\r\n" + body).getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }
}
