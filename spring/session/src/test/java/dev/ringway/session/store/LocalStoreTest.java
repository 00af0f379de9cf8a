package dev.ringway.session.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LocalStoreTest extends StoreContract {
  private final AtomicLong nanos = new AtomicLong();
  private final LocalStore store = new LocalStore(1 << 20, nanos::get);

  @Override
  SessionStore store() {
    return store;
  }

  private void passMinutes(int minutes) {
    nanos.addAndGet(Duration.ofMinutes(minutes).toNanos());
  }

  @Test
  void aSessionEndsOnlyOnceItHasBeenIdleForItsTimeout() {
    String id = created(sessionWith("a", "1"));

    passMinutes(29);
    assertThat(store.load(id)).isNotNull();
    passMinutes(29);
    StoredSession seen = store.load(id);
    assertThat(store.update(id, seen, new SessionChanges(Map.of(), Set.of(), 120))).isTrue();
    passMinutes(2);

    assertThat(store.load(id)).isNull();
  }

  @Test
  void aFullStoreRefusesNewSessionsAndKeepsTheOldOnesUntilTheyExpire() {
    StoredSession session = sessionWith("a", "x".repeat(10_000));
    List<String> ids = new ArrayList<>();

    assertThatThrownBy(() -> Stream.generate(() -> created(session)).limit(200).forEach(ids::add))
        .isInstanceOf(SessionUnavailableException.class)
        .hasMessageContaining("raise max-memory");

    assertThat(ids).hasSizeBetween(90, 100).allMatch(id -> store.load(id) != null);
    assertThat(store.update(ids.get(0), session, writing("b", "x".repeat(10_000)))).isTrue();
    passMinutes(31);
    assertThat(Stream.generate(() -> created(session)).limit(ids.size())).hasSameSizeAs(ids);
    assertThat(store.count()).isEqualTo(ids.size());
  }
}
