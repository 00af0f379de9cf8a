package dev.ringway.l4;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ringway.balance.Member;
import dev.ringway.check.GroupSpec;
import dev.ringway.check.Target;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a service accepts, and how its backends share the slots. */
class ServiceTest {
  private static final Target VIP = Target.parse("192.0.2.100:80");

  private static List<Member<Target>> members(int... weights) {
    return IntStream.range(0, weights.length)
        .mapToObj(i -> member("10.0.%d.%d:80".formatted(i / 200, i % 200 + 1), weights[i]))
        .toList();
  }

  private static Member<Target> member(String address, int weight) {
    return new Member<>(address, weight, Target.parse(address));
  }

  private static Service nat(String device, List<Member<Target>> members) {
    return new Service(Mode.NAT, VIP, Protocols.BOTH, device, GroupSpec.ofMembers(members));
  }

  @ParameterizedTest
  @CsvSource({
    "NAT, 192.0.2.100, 192.0.2.1:80, write it like 192.0.2.100:80",
    "NAT, 127.0.0.1:80, 192.0.2.1:80, cannot forward packets for 127.0.0.1",
    "NAT, 192.0.2.100:80, 255.255.255.255:80, cannot forward",
    "NAT, [2001:db8::1]:80, [fe80::1]:80, cannot forward",
    "NAT, 192.0.2.100:80, [2001:db8::1]:80, mix IPv4 and IPv6",
    "NAT, 192.0.2.100:80, 192.0.2.100:81, has the virtual address",
    "NAT, 192.0.2.100:80, 192.0.2.1, has no port",
    "DIRECT, 192.0.2.100:80, 192.0.2.1:81, cannot change the port",
    "DIRECT, [2001:db8::1]:80, [2001:db8::2]:80 [2001:db8::41:671:db03]:80, hashes are equal"
  })
  void addressesThatCannotWorkAreRefused(Mode mode, String vip, String backends, String message) {
    GroupSpec group = GroupSpec.of(Stream.of(backends.split(" ", -1)).map(Target::parse).toList());
    assertThatThrownBy(() -> new Service(mode, Target.parse(vip), Protocols.BOTH, null, group))
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "-h", "eth*", "a b", "a\"", "a;b", "eth0\n", "é", "sixteen-letters0"})
  void anInterfaceNameThatNftOrIpCouldMisreadIsRefused(String name) {
    assertThatThrownBy(() -> nat(name, members(1))).hasMessageContaining("see 'ip link'");
  }

  @Test
  void aBackendsNameNeverReachesTheRules() {
    Member<Target> named = new Member<>("\"; odd name", 1, Target.parse("10.0.0.1:80"));
    assertThat(Tables.print(nat(null, List.of(named)))).contains("10.0.0.1").doesNotContain("odd");
  }

  @Test
  void backendsAreLimitedAndDistinct() {
    int[] weights = IntStream.rangeClosed(1, Service.MAX_BACKENDS + 1).toArray();
    List<Member<Target>> members = members(weights);
    assertThat(nat(null, members.subList(0, 256)).targets()).hasSize(256);
    assertThatThrownBy(() -> nat(null, members)).hasMessageContaining("at most 256");
    Member<Target> twin = new Member<>("twin", 1, members.get(0).target());
    assertThatThrownBy(() -> nat(null, List.of(members.get(0), twin)))
        .hasMessageContaining("listed twice");
  }

  @Test
  void turnsAreSpreadAndBoundedAndLeaveNobodyOut() {
    assertThat(Slots.turns(members(400, 200)))
        .map(Target::host)
        .containsExactly("10.0.0.1", "10.0.0.2", "10.0.0.1");
    List<Member<Target>> uneven = members(10_000, 9999, 1);
    List<Target> turns = Slots.turns(uneven);
    assertThat(turns).hasSizeLessThan(4100).contains(uneven.get(2).target());
    assertThat(Collections.frequency(turns, uneven.get(0).target())).isCloseTo(2048, within(1));
  }

  @Test
  void aChangeMovesBucketsOnlyToOrFromTheBackendThatChanged() {
    List<Target> before = Slots.buckets(members(1, 2, 3));
    Target third = Target.parse("10.0.0.3:80");
    for (List<Member<Target>> changed : List.of(members(1, 2), members(1, 2, 9))) {
      List<Target> after = Slots.buckets(changed);
      assertThat(
              IntStream.range(0, before.size())
                  .filter(i -> !before.get(i).equals(after.get(i)))
                  .mapToObj(i -> List.of(before.get(i), after.get(i))))
          .isNotEmpty()
          .allMatch(move -> move.contains(third));
    }
  }

  /** If this changes, a balancer that is upgraded disagrees with its neighbours. */
  @Test
  void bucketsAreTheSameInEveryOrderAndVersion() {
    List<Member<Target>> members = members(1, 2, 3);
    List<Target> buckets = Slots.buckets(members);
    assertThat(Slots.buckets(List.of(members.get(2), members.get(0), members.get(1))))
        .isEqualTo(buckets);
    assertThat(buckets.stream().map(Target::host).toList().hashCode()).isEqualTo(749258735);
    assertThat(Slots.bucketOf("ip saddr")).isEqualTo("jhash ip saddr mod 4096 seed 0x52696e67");
  }
}
