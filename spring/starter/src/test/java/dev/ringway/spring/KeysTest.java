package dev.ringway.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.cache.interceptor.SimpleKey;

class KeysTest {
  record Name(String first, String last) {}

  record Holder(Object part) {}

  /** Its text leaves a field out. */
  static final class Query {
    final String word;
    final int page;

    Query(String word, int page) {
      this.word = word;
      this.page = page;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Query query && query.word.equals(word) && query.page == page;
    }

    @Override
    public int hashCode() {
      return word.hashCode();
    }

    @Override
    public String toString() {
      return word;
    }
  }

  static final class Anonymous {}

  /** Entries outlive a deployment, so these must not change. */
  @Test
  void theTextDependsOnNothingInThisJvm() {
    assertThat(
            Stream.of(
                    "a b",
                    42L,
                    42,
                    SimpleKey.EMPTY,
                    new SimpleKey("a", null, 1L),
                    new Name("a", "b"),
                    Set.of(2, 1),
                    0.1)
                .map(Keys::textOf))
        .containsExactly(
            "s.a b",
            "l.42",
            "i.42",
            "k.",
            "k.3-s.a4-null3-l.1",
            "o.32-dev.ringway.spring.KeysTest$Name3-s.a3-s.b",
            "set.3-i.13-i.2",
            "o.16-java.lang.Double0x1.999999999999ap-4");
  }

  @Test
  void anArrayOfDatesCountsByItsElements() {
    assertThat(Keys.textOf(new LocalDate[] {LocalDate.EPOCH}))
        .isEqualTo(Keys.textOf(new LocalDate[] {LocalDate.EPOCH}))
        .isNotEqualTo(Keys.textOf(new LocalDate[] {LocalDate.MAX}));
  }

  @Test
  void keysThatPrintAlikeStayApart() {
    assertThat(
            Stream.of(
                    "1",
                    1,
                    1L,
                    1.0,
                    1f,
                    '1',
                    (short) 1,
                    BigDecimal.ONE,
                    List.of(1),
                    Set.of(1),
                    Optional.of(1),
                    new SimpleKey(1),
                    new SimpleKey(new int[] {1}),
                    new SimpleKey("a, b", "c"),
                    new SimpleKey("a", "b, c"),
                    new SimpleKey("null", 1),
                    new SimpleKey(null, 1),
                    new Name("a, last=b", "c"),
                    new Name("a", "b, last=c"),
                    new Query("a", 1),
                    new Query("a", 2),
                    Map.of("a", "b"),
                    Map.of("b", "a"),
                    LocalDate.EPOCH,
                    "1970-01-01",
                    TimeUnit.DAYS,
                    "DAYS")
                .map(Keys::textOf))
        .doesNotHaveDuplicates();
  }

  @Test
  void randomKeysShareATextOnlyIfTheyAreEqual() {
    Random random = new Random(5);
    Map<String, Object> seen = new HashMap<>();
    for (int i = 0; i < 20_000; i++) {
      Object key = randomKey(random, 3);
      assertThat(seen.computeIfAbsent(Keys.textOf(key), text -> key)).isEqualTo(key);
    }
    assertThat(seen).hasSameSizeAs(new HashSet<>(seen.values())).hasSizeGreaterThan(1000);
  }

  private static Object randomKey(Random random, int depth) {
    if (depth == 0 || random.nextInt(3) == 0) {
      return List.of("", "s.", "2-s.", "-", "k.", "null", 2, 2L).get(random.nextInt(8));
    }
    List<Object> parts =
        Stream.generate(() -> randomKey(random, depth - 1)).limit(random.nextInt(3)).toList();
    return List.of(parts, new HashSet<>(parts), new SimpleKey(parts.toArray()), new Holder(parts))
        .get(random.nextInt(4));
  }

  @Test
  void anObjectKnownOnlyByItsIdentityIsRefusedWhereverItIs() {
    Object bad = new Anonymous();
    for (Object key : List.of(bad, new SimpleKey(1, bad), new Holder(bad), List.of(bad))) {
      assertThatThrownBy(() -> Keys.textOf(key))
          .hasMessageContaining("Anonymous cannot be in a cache key")
          .hasMessageContaining("Make it a record");
    }
  }

  @Test
  void aKeyThatHoldsItselfIsRefused() {
    Object[] loop = new Object[1];
    loop[0] = loop;
    assertThatThrownBy(() -> Keys.textOf(loop)).hasMessageContaining("holds itself");
  }
}
