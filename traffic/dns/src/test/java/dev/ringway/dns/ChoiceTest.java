package dev.ringway.dns;

import static dev.ringway.dns.Fixtures.WWW;
import static dev.ringway.dns.Fixtures.answers;
import static dev.ringway.dns.Fixtures.group;
import static dev.ringway.dns.Fixtures.host;
import static dev.ringway.dns.Fixtures.ip;
import static dev.ringway.dns.Fixtures.query;
import static dev.ringway.dns.Fixtures.zone;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.balance.Strategy;
import dev.ringway.check.GroupSpec;
import dev.ringway.transport.Network;
import java.net.InetSocketAddress;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.xbill.DNS.ClientSubnetOption;
import org.xbill.DNS.EDNSOption;
import org.xbill.DNS.Message;
import org.xbill.DNS.Type;

/** Which addresses a client gets. */
class ChoiceTest {
  private static final String A = "192.0.2.1";
  private static final String B = "192.0.2.2";
  private static final String C = "192.0.2.3";
  private static final String V6 = "2001:db8:0:0:0:0:0:1";
  private static final String RESOLVER = "198.51.100.1";

  private static Responder serving(GroupSpec group, Set<String> down, Set<String> draining) {
    Zone zone = zone(host(WWW, "web"), host("other.shop.test", "web"));
    return new Responder(Fixtures.service(List.of(zone), Map.of("web", group), down, draining));
  }

  private static Responder serving(GroupSpec group, String... down) {
    return serving(group, Set.of(down), Set.of());
  }

  private static Message ask(Responder server, String from, byte[] query) {
    return Fixtures.parse(
        server.reply(), server.answerTcp(query, 0, query.length, Ip.of(ip(from))));
  }

  private static List<String> ask(Responder server, int type) {
    return answers(ask(server, RESOLVER, query(1, WWW, type)));
  }

  private static Map<List<String>, Long> shares(Responder server, int queries) {
    return IntStream.range(0, queries)
        .mapToObj(i -> ask(server, Type.A))
        .collect(groupingBy(answer -> answer, counting()));
  }

  @Test
  void equalsRotateWhateverElseIsAskedInBetween() {
    Responder server = serving(group(A, B, C, V6));
    for (List<String> expected : List.of(List.of(A, B, C), List.of(B, C, A), List.of(C, A, B))) {
      assertThat(ask(server, Type.A)).isEqualTo(expected);
      assertThat(ask(server, Type.AAAA)).containsExactly(V6);
      ask(server, RESOLVER, query(1, "other.shop.test", Type.A));
    }
  }

  @Test
  void sharesFollowTheWeightsOfThoseThatAreUp() {
    GroupSpec group = group(A + "=1", B + "=2", C + "=5");
    assertThat(shares(serving(group), 80))
        .isEqualTo(Map.of(List.of(A), 10L, List.of(B), 20L, List.of(C), 50L));
    assertThat(shares(serving(group, B), 60)).isEqualTo(Map.of(List.of(A), 10L, List.of(C), 50L));
    assertThat(ask(serving(group.balancedBy(Strategy.ROUND_ROBIN)), Type.A)).hasSize(3);
  }

  @Test
  void randomDrawsByWeight() {
    Map<List<String>, Long> shares =
        shares(serving(group(A + "=1", B + "=9").balancedBy(Strategy.RANDOM)), 2000);
    assertThat(shares).hasSize(2);
    assertThat(shares.get(List.of(A))).isBetween(100L, 320L);
  }

  @Test
  void withEveryTargetDownItAnswersWithAll() {
    assertThat(ask(serving(group(A + "=1", B + "=2"), A, B), Type.A)).containsOnly(A, B);
    assertThat(ask(serving(group(A, B, C), Set.of(A, B, C), Set.of(C)), Type.A)).containsOnly(A, B);
    assertThat(ask(serving(group(A, B), Set.of(), Set.of(A, B)), Type.A)).containsOnly(A, B);
  }

  @Test
  void aDeadFamilyIsLeftOutWhileTheOtherLives() {
    assertThat(ask(serving(group(A, V6), V6), Type.AAAA)).isEmpty();
    assertThat(ask(serving(group(A, V6), A), Type.ANY)).containsExactly(V6);
  }

  @Test
  void backendsThatShareAnAddressGiveOneRecord() {
    assertThat(ask(serving(group(A + ":1", A + ":2")), Type.A)).containsExactly(A);
  }

  @Test
  void aNetworkKeepsItsAddressOnEveryServerUnlessThatDies() {
    Responder one = serving(group(A, B, C + "=2").balancedBy(Strategy.HASH));
    Responder other = serving(group(C + "=2", B, A).balancedBy(Strategy.HASH), B);
    Map<String, Integer> networks = new HashMap<>();
    for (int i = 0; i < 1000; i++) {
      String network = "10.%d.%d.".formatted(i / 250, i % 250);
      Message viaResolver =
          ask(one, RESOLVER, query(1, WWW, Type.A, new ClientSubnetOption(24, ip(network + 0))));
      String address = answers(viaResolver).get(0);
      assertThat(scopeOf(viaResolver)).isEqualTo(24);
      assertThat(answers(ask(one, network + 77, query(1, WWW, Type.A)))).containsExactly(address);
      assertThat(answers(ask(other, network + 78, query(1, WWW, Type.A))).get(0))
          .isIn(address.equals(B) ? List.of(A, C) : List.of(address));
      networks.merge(address, 1, Integer::sum);
    }
    assertThat(networks.get(A)).isBetween(180, 320);
    assertThat(networks.get(C)).isBetween(420, 580);
  }

  private static int scopeOf(Message reply) {
    return ((ClientSubnetOption) reply.getOPT().getOptions(EDNSOption.Code.CLIENT_SUBNET).get(0))
        .getScopePrefixLength();
  }

  @Test
  void anotherGroupStandsInForOneThatHasNothing() {
    Host geo = new Host(WWW, Fixtures.TTL, "far", Map.of(Network.parse(RESOLVER), "near"));
    Map<String, GroupSpec> groups = Map.of("far", group(A, V6), "near", group(B));
    Map.of(Set.<String>of(), B, Set.of(B), A, Set.of(A, B, V6), B)
        .forEach(
            (down, expected) -> {
              Responder server =
                  new Responder(Fixtures.service(List.of(zone(geo)), groups, down, Set.of()));
              assertThat(ask(server, Type.A)).containsExactly(expected);
              assertThat(ask(server, Type.AAAA)).containsExactly(V6);
            });
  }

  @Test
  void aScopeIsTheWidestRangeWithOneAnswer() {
    Random random = new Random(7);
    Map<Network, Integer> networks = new HashMap<>();
    for (int bits = 24; bits <= 32; bits++) {
      networks.put(Network.parse("10.0.0." + random.nextInt(256) + "/" + bits), bits % 3);
    }
    int[] expected = IntStream.range(0, 256).map(last -> narrowest(networks, last)).toArray();
    SubnetMap<Integer> map = new SubnetMap<>(networks, -1);
    for (int last = 0; last < 256; last++) {
      SubnetMap.Match<Integer> match = map.find(Ip.of(ip("10.0.0." + last)));
      assertThat(valuesWithin(expected, last, match.bits())).containsExactly(match.value());
      assertThat(valuesWithin(expected, last, match.bits() - 1)).hasSizeGreaterThan(1);
    }
  }

  private static int narrowest(Map<Network, Integer> networks, int last) {
    return networks.get(
        networks.keySet().stream()
            .filter(network -> network.has(new InetSocketAddress(ip("10.0.0." + last), 1)))
            .max(Comparator.comparingInt(Network::bits))
            .orElseThrow());
  }

  private static int[] valuesWithin(int[] values, int last, int bits) {
    int size = 1 << (32 - bits);
    return IntStream.range(last & -size, (last & -size) + size)
        .map(i -> values[i])
        .distinct()
        .toArray();
  }
}
