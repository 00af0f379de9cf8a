package dev.ringway.client;

import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;

class WriteThroughTest extends Contract {
  private final Map<String, String> database = new ConcurrentHashMap<>();

  private void write(String key, String value) {
    database.compute(key, (same, old) -> value);
  }

  @Test
  void aPutReachesTheDatabaseOnTheCallersThreadAndThenTheCache() {
    List<Thread> writers = new ArrayList<>();
    Cache<String, String> cache =
        on(here)
            .writer(
                (String key, String value) -> {
                  writers.add(Thread.currentThread());
                  write(key, value);
                })
            .build();
    cache.put("k", "v");
    assertThat(writers).containsExactly(Thread.currentThread());
    cache.putAllAsync(valuesOf(keys(5))).join();
    assertThat(cache.getAllPresent(database.keySet())).hasSize(6).isEqualTo(database);
    cache.put("k", null);
    assertThat(database).doesNotContainKey("k");
    assertThat(cache.lookup("k")).isEqualTo(new Cached<String>(null));
    assertThatThrownBy(() -> cache.putIfAbsent("k", "v")).hasMessageContaining("writer");
  }

  @Test
  void twoWritersThatCrossLeaveNoValueThatTheDatabaseLacks() {
    Cache<String, String> theirs = on(there).<String>writer(this::write).build();
    for (boolean isMineLast : new boolean[] {true, false}) {
      Writer<String, String> crossed =
          (key, value) -> {
            write(key, value);
            theirs.put(key, "theirs");
            if (isMineLast) {
              write(key, value);
            }
          };
      on(here).writer(crossed).build().put("k", "mine");
      assertThat(theirs.get("k", database::get)).isEqualTo(isMineLast ? "mine" : "theirs");
    }
  }

  @Test
  void aWriterThatFailsLeavesNothingCached() {
    on(here).<String>build().put("k", "old");
    Writer<String, String> broken =
        (key, value) -> {
          throw new IOException("perhaps committed");
        };
    Cache<String, String> cache = on(here).lease(ofMinutes(60)).writer(broken).build();
    assertThatThrownBy(() -> cache.put("k", "new")).isInstanceOf(SourceFailedException.class);
    assertThat(cache.get("k", key -> "loaded")).isEqualTo("loaded");
  }
}
