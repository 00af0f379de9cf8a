package dev.ringway.store;

import static dev.ringway.store.Store.NEVER;
import static dev.ringway.store.TestStore.MIB;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What a prefetch saw must not outlive a change. */
class PrefetchTest {
  private static final int KEYS = 500;

  private final TestStore test = new TestStore(16 * MIB);

  @BeforeEach
  void prefetchSomeKeys() {
    test.putAll(0, 20_000, 10, NEVER);
    test.cursor.prefetch(LongStream.range(0, KEYS).map(test::hash).toArray(), 0, KEYS);
  }

  @Test
  void keysClearedAfterTheirPrefetchStayGone() {
    test.store.databases().clearAll();

    assertThat(test.hits(0, KEYS)).isZero();
  }

  @Test
  void keysRemovedAfterTheirPrefetchStayGone() {
    LongStream.range(0, KEYS).forEach(test.forAnotherThread()::remove);

    assertThat(test.hits(0, KEYS)).isZero();
  }

  @Test
  void keysAreFoundAfterTheIndexHasGrown() {
    test.putAll(20_000, 100_000, 10, NEVER);

    assertThat(test.hits(0, KEYS)).isEqualTo(KEYS);
  }
}
