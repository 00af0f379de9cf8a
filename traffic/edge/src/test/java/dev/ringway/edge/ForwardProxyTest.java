package dev.ringway.edge;

import static dev.ringway.edge.Peer.request;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.ringway.edge.cache.CachePolicy;
import dev.ringway.edge.proxy.Destinations;
import dev.ringway.transport.Address;
import dev.ringway.transport.ClientTls;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ForwardProxyTest extends Stage {
  private static Destinations allowing(String... entries) {
    return new Destinations(Stream.of(entries).map(Destinations.Entry::parse).toList());
  }

  private Edge proxyTo(Site site) {
    EdgeSettings.Forward forward =
        new EdgeSettings.Forward(
            allowing(site.url().authority()), ClientTls.of(null, null), CachePolicy.DEFAULTS);
    return edge(bare().listen(new EdgeSettings.Port(anyPort(), null, forward)));
  }

  @Test
  void aListedServerIsCachedAndLearnsNothingOfTheClient() throws IOException {
    Site site = site(Site.saying("hi", "Cache-Control: max-age=60"));
    Edge edge = proxyTo(site);
    assertThat(get(edge, site.url() + "/a?b", "Proxy-Authorization: secret").body())
        .isEqualTo("hi");
    assertThat(get(edge, site.url() + "/a?b").body()).isEqualTo("hi");
    assertThat(get(edge, site.url() + "/a?b").header("via")).isEqualTo("1.1 ringway");
    assertThat(site.heads).hasSize(1);
    assertThat(site.last().target()).isEqualTo("/a?b");
    assertThat(site.last().header("host")).isEqualTo(site.url().authority());
    assertThat(site.last().headers().toString()).doesNotContain("forwarded", "secret");
  }

  @Test
  void connectOpensATunnel() throws IOException {
    Site site = site(Site.saying("inside"));
    Peer client = client(proxyTo(site));
    client.send(request("CONNECT " + site.url().authority()) + request("GET /early"));
    assertThat(client.readHead().status()).isEqualTo(200);
    assertThat(client.readMessage().body()).isEqualTo("inside");
    assertThat(site.last().headers()).containsExactly("Host: site.test");
  }

  @Test
  void anUnlistedServerIsNeverDialled() throws IOException {
    Site other = site(Site.saying(""));
    Edge edge = proxyTo(site(Site.saying("")));
    assertThat(get(edge, other.url() + "/").status()).isEqualTo(403);
    assertThat(client(edge).ask(request("CONNECT " + other.url().authority())).status())
        .isEqualTo(403);
    assertThat(get(edge, "/", "Host: " + other.url().authority()).status()).isEqualTo(400);
    assertThat(other.heads).isEmpty();
  }

  @Test
  void anOrdinaryPortGoesOnlyToItsBackends() throws IOException {
    Site other = site(Site.saying("other"));
    assertThat(get(edge(site(Site.saying("own"))), other.url() + "/").body()).isEqualTo("own");
  }

  @Test
  void entriesMatchWholeLabelsAndTheWebsPorts() {
    Destinations allowed = allowing("*.a.test", "B.test:81");
    assertThat(List.of(at("x.a.test", 443), at("y.x.a.test", 80), at("b.test", 81)))
        .allMatch(allowed::allows);
    assertThat(List.of(at("a.test", 443), at("xa.test", 443), at("x.a.test", 22), at("b.test", 80)))
        .noneMatch(allowed::allows);
    assertThatIllegalArgumentException().isThrownBy(() -> allowing("*"));
  }

  private static Address.Tcp at(String host, int port) {
    return new Address.Tcp(host, port);
  }
}
