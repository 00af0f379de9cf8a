package dev.ringway.edge;

import static java.net.http.HttpResponse.BodyHandlers.ofString;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.edge.proxy.GroupSettings;
import dev.ringway.edge.server.ClientLimits;
import dev.ringway.testkit.Authority;
import dev.ringway.testkit.Finished;
import dev.ringway.testkit.Ports;
import dev.ringway.testkit.Programs;
import dev.ringway.transport.ClientTls;
import dev.ringway.transport.TlsIdentity;
import dev.ringway.transport.WebTls;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** TLS on both sides, with real clients. */
class WebTlsTest extends Stage {
  @TempDir static Path folder;
  private static Authority authority;
  private static Authority.Issued local;
  private static Authority.Issued shops;

  @BeforeAll
  static void issue() {
    authority = Authority.in(folder);
    local = authority.issue();
    shops = authority.issueFor("DNS:*.shop.test");
  }

  private static EdgeSettings secure(Site site) {
    WebTls tls =
        new WebTls(
            Stream.of(local, shops)
                .map(own -> new TlsIdentity(own.certificate(), own.key()))
                .toList());
    return bare()
        .listen(new EdgeSettings.Port(anyPort(), tls, null))
        .group(GROUP, groupOf(site))
        .route(Route.toAll(new Route.Proxy(GROUP)));
  }

  private static String curl(Edge edge, String host, String version) {
    String authorityOfUrl = host + ":" + port(edge);
    Finished run =
        Finished.run(
            new ProcessBuilder(
                Programs.require("curl").toString(),
                "-sS",
                version,
                "--noproxy",
                "*",
                "--cacert",
                authority.certificate().toString(),
                "--connect-to",
                "::127.0.0.1:",
                "--write-out",
                " %{http_version}",
                "https://" + authorityOfUrl));
    return run.out() + run.err();
  }

  @Test
  void curlGetsTheCertificateOfTheNameItAsksForAndItsVersionOfHttp() throws IOException {
    Site site = site(Site.saying("hi", "Cache-Control: max-age=60"));
    Edge edge = edge(secure(site));
    assertThat(curl(edge, "127.0.0.1", "--http1.1")).isEqualTo("hi 1.1");
    assertThat(curl(edge, "a.shop.test", "--http2")).isEqualTo("hi 2");
    assertThat(curl(edge, "a.shop.test", "--http2")).isEqualTo("hi 2");
    assertThat(curl(edge, "other.test", "--http2")).contains("curl: (60)");
    assertThat(site.heads).hasSize(2);
    assertThat(site.last().header("x-forwarded-proto")).isEqualTo("https");
  }

  @Test
  void theJdksClientSendsLargeBodiesSideBySideOverHttp2() throws Exception {
    Edge edge = edge(secure(site(Site.saying(""))));
    HttpClient client = HttpClient.newBuilder().sslContext(authority.context()).build();
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create("https://localhost:" + port(edge)));
    assertThat(client.send(request.build(), ofString()).version())
        .isEqualTo(HttpClient.Version.HTTP_2);
    List<String> bodies =
        IntStream.range(0, 5).mapToObj(i -> (i + "abcdef").repeat(80_000)).toList();
    List<CompletableFuture<HttpResponse<String>>> responses =
        bodies.stream()
            .map(body -> request.POST(HttpRequest.BodyPublishers.ofString(body)).build())
            .map(post -> client.sendAsync(post, ofString()))
            .toList();
    for (int i = 0; i < bodies.size(); i++) {
      assertThat(responses.get(i).get().body().equals(bodies.get(i))).isTrue();
    }
  }

  @Test
  void aClientWithoutTlsIsToldSoAndAStalledHandshakeEnds() throws IOException {
    Duration minute = Duration.ofMinutes(1);
    Edge edge =
        edge(secure(site(Site.saying(""))).clientLimits(new ClientLimits(SHORT, minute, minute)));
    assertThat(get(edge, "/").body()).contains("400", "use https://");
    assertThat(client(edge).send("\u0016\u0003").hangsUp()).isTrue();
  }

  private Site secureSite(Authority.Issued own) throws IOException {
    ServerSocket socket = authority.context(own).getServerSocketFactory().createServerSocket();
    return closing(new Site(socket, true, Ports.free(), Site.saying("secret")));
  }

  @Test
  void aBackendMustHaveATrustedCertificateForItsName() throws IOException {
    ClientTls trusting = ClientTls.of(authority.certificate(), null);
    GroupSettings right = groupOf(secureSite(local));
    assertThat(get(edge(proxying(right.reachedBy(trusting, null))), "/").body())
        .isEqualTo("secret");
    assertThat(get(edge(proxying(right)), "/").status()).isEqualTo(502);
    Site misnamed = secureSite(shops);
    Edge edge = edge(proxying(groupOf(misnamed).reachedBy(trusting, null)));
    assertThat(get(edge, "/").status()).isEqualTo(502);
    assertThat(misnamed.heads).isEmpty();
  }
}
