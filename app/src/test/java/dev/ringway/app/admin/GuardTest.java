package dev.ringway.app.admin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ringway.app.cli.AdminClient;
import dev.ringway.app.cli.AdminLogin;
import dev.ringway.pool.PoolAccess;
import dev.ringway.protocol.Credentials;
import dev.ringway.testkit.Authority;
import dev.ringway.testkit.Wire;
import dev.ringway.transport.Address;
import dev.ringway.transport.JdkTls;
import dev.ringway.transport.TlsIdentity;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

/** Who gets in, over real sockets. Every server here listens on loopback. */
class GuardTest {
  private static final String SECRET = "0123456789abcdef";

  private static AdminServer open;
  private static AdminServer guarded;

  @BeforeAll
  static void start() throws IOException {
    open = serve(null, null);
    guarded = serve(new Token(SECRET), null);
  }

  @AfterAll
  static void stop() {
    open.close();
    guarded.close();
  }

  private static AdminServer serve(Token token, SSLContext tls) throws IOException {
    return serve(token, tls, List.of(new ScriptedRing(ScriptedRing.CALM).api("main")));
  }

  private static AdminServer serve(Token token, SSLContext tls, List<RingApi> pools)
      throws IOException {
    Routes routes = new Routes();
    Probes.create().addTo(routes);
    new Rings(pools).addTo(routes);
    return new AdminServer(
        new AdminSettings(Address.loopback(0), true, List.of("Listed.test"), token, tls), routes);
  }

  /** The ring takes no orders, so 409 means that one was let in. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          # request           | Host           | more headers                          | open | guarded
          GET /health/ready   | other.test     |                                       | 200  | 200
          GET /ring           | 192.0.2.1:7070 |                                       | 200  | 200
          GET /ring           | [::1]:7070     |                                       | 200  | 200
          GET /ring           | listed.test:80 |                                       | 200  | 200
          GET /ring           | other.test     |                                       | 403  | 401
          GET /ring           | 1.2.3.4.test   |                                       | 403  | 401
          GET /ring           | other.test     | Authorization: bearer @               | 403  | 200
          GET /ring           | localhost      | Authorization: Bearer @0              | 200  | 401
          GET /unknown        | other.test     |                                       | 403  | 401
          GET /locate?key=k   | localhost      |                                       | 200  | 401
          HEAD /locate?key=k  | localhost      |                                       | 200  | 401
          GET /locate?key=k   | localhost      | Authorization: Bearer @               | 200  | 200
          GET /locate?key=k   | localhost      | Authorization: Basic @                | 200  | 401
          GET /locate?key=k   | localhost      | Authorization: Bearer                 | 200  | 401
          GET /locate?key=k   | localhost      | Sec-Fetch-Site: cross-site            | 403  | 403
          GET /locate?key=k   | localhost      | Sec-Fetch-Site: same-origin           | 200  | 401
          GET /ring           | LocalHost      | Sec-Fetch-Site: same-site             | 200  | 200
          GET /ring           | [::1]:1        | Origin: http://[::1]:1                | 200  | 200
          POST /ring/abort    | localhost      |                                       | 409  | 401
          POST /ring/abort    | localhost      | Authorization: Bearer 0123456789abcde | 409  | 401
          POST /ring/abort    | localhost      | Authorization: Bearer @               | 409  | 409
          POST /ring/abort    | localhost      | Authorization: Bearer @; Origin: http://localhost   | 409 | 409
          POST /ring/abort    | localhost      | Authorization: Bearer @; Origin: http://localhost:2 | 403 | 403
          POST /ring/abort    | localhost      | Authorization: Bearer @; Origin: null | 403  | 403
          POST /ring/abort    | other.test     | Origin: http://other.test             | 403  | 401
          OPTIONS /ring/abort | localhost      | Origin: http://other.test             | 403  | 403
          """)
  void aRequestGetsInOnlyWithWhatItsPathNeeds(
      String request, String host, String more, int withoutToken, int withToken) {
    String headers = "Host: " + host + (more == null ? "" : "; " + more.replace("@", SECRET));

    assertThat(send(open, request, headers)).startsWith("HTTP/1.1 " + withoutToken);
    assertThat(send(guarded, request, headers))
        .startsWith("HTTP/1.1 " + withToken)
        .containsIgnoringCase("X-Frame-Options: DENY")
        .doesNotContainIgnoringCase("Access-Control-", SECRET);
  }

  @Test
  void withoutATokenAPoolsChangesAndKeysNeedItsOwnPassword(@TempDir Path folder)
      throws IOException {
    ScriptedRing ring = new ScriptedRing(ScriptedRing.CALM);
    Credentials ofClients = new Credentials(null, "of clients");
    PoolAccess toServers = new PoolAccess(new Credentials(null, "of servers"), null, null);
    List<RingApi> pools =
        List.of(
            ring.api("a", toServers, ofClients),
            ring.api("b", PoolAccess.OPEN, ofClients),
            ring.api("open"));
    String right = "--admin-token-file=" + Files.writeString(folder.resolve("r"), "of servers\n");
    String other = "--admin-token-file=" + Files.writeString(folder.resolve("o"), "of clients\n");
    Order order = new Order();
    order.pool = "a";

    try (AdminServer server = serve(null, null, pools);
        AdminServer withToken = serve(new Token(SECRET), null, pools)) {
      assertThat(send(server, "GET /ring?pool=a", "Host: localhost")).contains("200 OK");
      assertThat(send(server, "GET /locate?pool=open&key=k", "Host: localhost")).contains("200 OK");
      assertThat(send(server, "GET /locate?pool=b&key=k", "Host: localhost"))
          .contains("HTTP/1.1 401", "password of pool 'b'");
      assertThat(client(server, other).ask("/locate?pool=b&key=k")).contains("owner");
      for (AdminClient refused :
          List.of(client(server), client(server, other), client(withToken, right))) {
        assertThatThrownBy(() -> refused.post("/ring/abort?pool=open", order))
            .hasMessageContainingAll("the pool's password", "--admin-token-file");
      }
      assertThatThrownBy(() -> client(server, right).post("/ring/abort", order))
          .hasMessageContaining("no coordinator");
    }
  }

  @Test
  void slowAndIdleClientsHoldUpNoProbe() {
    List<Wire> clients = new ArrayList<>();
    try {
      for (int i = 0; i < 300; i++) {
        clients.add(Wire.to(guarded.address().port()));
        if (i % 2 == 0) {
          clients.get(i).send("GET /ring HTTP/1.1\r\nHost: local");
        }
      }
      assertThat(send(guarded, "GET /health/live", "Host: a")).contains("{\"live\":true}");

      // The probe did not have to outlast them.
      clients.get(0).send("host\r\n\r\n");
      assertThat(clients.get(0).readLine()).contains("200 OK");
    } finally {
      clients.forEach(Wire::close);
    }
  }

  @Test
  void theCommandsSendTheTokenOverTlsToAServerThatTheyTrust(@TempDir Path folder)
      throws IOException {
    Authority authority = Authority.in(folder);
    Authority.Issued own = authority.issue();
    String token = "--admin-token-file=" + Files.writeString(folder.resolve("t"), SECRET + "\r\n");
    String wrong = "--admin-token-file=" + Files.writeString(folder.resolve("w"), SECRET + "0");
    String ca = "--admin-ca=" + authority.certificate();
    SSLContext tls = JdkTls.forServer(new TlsIdentity(own.certificate(), own.key()));

    try (AdminServer server = serve(new Token(SECRET), tls)) {
      assertThat(client(server, ca, token).ask("/locate?key=k")).contains("\"owner\"");
      assertThatThrownBy(() -> client(server, ca).post("/ring/abort", new Order()))
          .hasMessageContainingAll("asks for its admin token", "--admin-token-file");
      assertThatThrownBy(() -> client(server, ca, wrong).ask("/ring"))
          .hasMessageContaining("has another admin token");
      assertThatThrownBy(() -> client(server, "--admin-tls", token).ask("/ring"))
          .isInstanceOf(SSLException.class);
    }
  }

  private static AdminClient client(AdminServer server, String... flags) {
    return CommandLine.populateCommand(new AdminLogin(), flags).clientOf(List.of(server.address()));
  }

  private static String send(AdminServer server, String request, String headers) {
    String text =
        "%s HTTP/1.1; %s; Content-Type: application/json; Content-Length: 0; Connection: close; ; "
            .formatted(request, headers);
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.address().port())) {
      socket.getOutputStream().write(text.replace("; ", "\r\n").getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
