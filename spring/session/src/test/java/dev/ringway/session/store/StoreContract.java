package dev.ringway.session.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What every {@link SessionStore} promises. */
abstract class StoreContract {
  static final int HALF_AN_HOUR = 1800;

  abstract SessionStore store();

  /** The same sessions as another server sees them. */
  SessionStore otherStore() {
    return store();
  }

  static String newId() {
    return UUID.randomUUID().toString();
  }

  static SessionChanges writing(String name, String value) {
    return new SessionChanges(Map.of(name, value.getBytes(UTF_8)), Set.of(), null);
  }

  static StoredSession sessionWith(String name, String value) {
    return new StoredSession(1, HALF_AN_HOUR, Map.of()).with(writing(name, value));
  }

  static String textOf(StoredSession session, String name) {
    return new String(session.attributes().get(name), UTF_8);
  }

  String created(StoredSession session) {
    String id = newId();
    store().create(id, session);
    return id;
  }

  private <T> List<T> race(int threads, Function<Integer, T> work) {
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      return IntStream.range(0, threads)
          .mapToObj(thread -> CompletableFuture.supplyAsync(() -> work.apply(thread), pool))
          .toList()
          .stream()
          .map(CompletableFuture::join)
          .toList();
    } finally {
      pool.shutdown();
    }
  }

  @Test
  void writersOfDifferentAttributesNeverUndoEachOther() {
    String id = created(sessionWith("a", ""));
    String padding = " ".repeat(300);

    race(
        6,
        thread -> {
          SessionStore store = thread % 2 == 0 ? store() : otherStore();
          for (int round = 0; round < 40; round++) {
            StoredSession seen = store.load(id);
            if (round > 0) {
              assertThat(textOf(seen, "of " + thread)).isEqualTo((round - 1) + padding);
            }
            assertThat(store.update(id, seen, writing("of " + thread, round + padding))).isTrue();
          }
          return thread;
        });

    assertThat(store().load(id).attributes()).hasSize(7);
  }

  @Test
  void aDeletedSessionStaysGoneAndOnlyOneCallerDeletedIt() {
    String id = created(sessionWith("large", "x".repeat(5000)));
    StoredSession seen = store().load(id);

    assertThat(race(4, thread -> (thread % 2 == 0 ? store() : otherStore()).delete(id)))
        .containsOnlyOnce(true);

    assertThat(store().update(id, seen, writing("a", "1"))).isFalse();
    assertThat(otherStore().update(id, seen, writing("large", "y"))).isFalse();
    assertThat(store().load(id)).isNull();
    assertThat(store().delete(id)).isFalse();
  }
}
