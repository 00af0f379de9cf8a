package dev.ringway.ring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class RingTest {
  /** If this fails, a release would lose its users' keys. Fix the code, never these figures. */
  @ParameterizedTest
  @CsvSource({
    "RENDEZVOUS, 3, 1, -10314513",
    "RENDEZVOUS, 10, 4, -277126260",
    "RENDEZVOUS, 200, 7, 130319865",
    "RING, 10, 4, -1041390628",
    "MODULO, 10, 4, 2091503814"
  })
  void ourOwnPlacementsNeverChange(Distribution distribution, int count, int weights, int digest) {
    List<Server> servers =
        IntStream.range(0, count).mapToObj(i -> Rings.server(i, 1 + i % weights)).toList();
    assertThat(Rings.owners(Ring.of(Placement.of(distribution), servers)).hashCode())
        .isEqualTo(digest);
  }

  @Test
  void theDefaultIsRendezvousOverXxh3() {
    assertThat(Placement.DEFAULT)
        .isEqualTo(Placement.of(Distribution.RENDEZVOUS).withHash(KeyHash.XXH3).withHashTag(null));
  }

  @ParameterizedTest
  @CsvSource({
    "{user}:cart, user",
    "a-long-prefix-before-the:{user}, user",
    "{a-tag-of-more-than-eight-bytes}x, a-tag-of-more-than-eight-bytes",
    "x{first}{second}, first",
    "x{{inner}}, {inner",
    "x{}{later}, x{}{later}",
    "x{open, x{open",
    "x}backwards{, x}backwards{"
  })
  void onlyTheFirstHashTagIsHashedAndOnlyIfItHoldsText(String key, String hashed) {
    Placement plain = Placement.of(Distribution.MODULO);
    List<Server> servers = Rings.servers(997);
    assertThat(Rings.owner(Ring.of(plain.withHashTag("{}"), servers), key))
        .isEqualTo(Rings.owner(Ring.of(plain, servers), hashed));
  }

  static Stream<Placement> everyHashAndDistribution() {
    return Stream.concat(
        Stream.of(KeyHash.values()).map(Placement.DEFAULT::withHash),
        Stream.of(Distribution.values()).map(Placement::of));
  }

  @ParameterizedTest
  @MethodSource("everyHashAndDistribution")
  void aLookupAllocatesNothing(Placement placement) {
    Ring ring = Ring.of(placement.withHashTag("{}"), Rings.servers(5));
    byte[] key = "a key that is longer than a block of any hash, ".repeat(6).getBytes(UTF_8);
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    int lookups = 50_000;
    long allocated = 0;
    // The first round loads classes and sets up this thread's digester.
    for (int round = 0; round < 2; round++) {
      long start = threads.getCurrentThreadAllocatedBytes();
      for (int i = 0; i < lookups; i++) {
        ring.ownerOf(key, 0, i % key.length);
      }
      allocated = threads.getCurrentThreadAllocatedBytes() - start;
    }
    assertThat(allocated / lookups).isZero();
  }

  @Test
  void threadsThatShareARingAgree() {
    for (Placement placement :
        List.of(Placement.DEFAULT, Placement.of(Distribution.SPYMEMCACHED))) {
      Ring shared = Ring.of(placement, Rings.servers(40));
      assertThat(Rings.KEYS.parallelStream().map(key -> Rings.owner(shared, key)).toList())
          .isEqualTo(Rings.owners(Ring.of(placement, Rings.servers(40))));
    }
  }

  @Test
  void serversThatCannotFormARingAreRefused() {
    assertRefused(Distribution.RENDEZVOUS, List.of(), "0 servers");
    assertRefused(Distribution.RENDEZVOUS, Rings.servers(Ring.MAX_SERVERS + 1), "1 to 4096");
    assertRefused(Distribution.KETAMA, List.of(Rings.server(1, 1), Rings.server(1, 2)), "twice");
    assertRefused(
        Distribution.RING, List.of(Rings.server(1, Integer.MAX_VALUE)), "scale them down");
    assertRefused(Distribution.LIBMEMCACHED, List.of(Rings.server(1, 2)), "libmemcached_weighted");
    assertRefused(Distribution.SPYMEMCACHED, List.of(new Server("cache-a", 1, 1, null)), "IPv4");
  }

  private static void assertRefused(Distribution distribution, List<Server> servers, String hint) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Ring.of(Placement.of(distribution), servers))
        .withMessageContaining(hint);
  }
}
