package dev.ringway.replicated;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.ringway.client.codec.Codecs;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class ReadsAndWritesTest {
  private static Cluster cluster;

  @BeforeAll
  static void start() {
    cluster = Cluster.steady(3);
  }

  @AfterAll
  static void stop() {
    cluster.close();
  }

  @Test
  void anAcknowledgedWriteIsReadableOnEveryMemberAtOnce() {
    for (int turn = 0; turn < 60; turn++) {
      cluster.cache(turn % 3).put("acknowledged", "v" + turn);
      assertThat(cluster.read("acknowledged")).containsOnly("v" + turn);
      assertThat(cluster.cache(turn % 2).invalidate("acknowledged")).isTrue();
      assertThat(cluster.read("acknowledged")).containsOnlyNulls();
    }
  }

  @Test
  void updatesFromAllMembersTakeEffectOnceAndInOneOrder() {
    cluster.cache(0).put("order", "");
    Callers callers = new Callers();
    for (int index = 0; index < 3; index++) {
      ReplicatedCache<String> cache = cluster.cache(index);
      String mark = Integer.toString(index);
      callers.repeat(() -> cache.update("order", held -> held + mark));
    }
    callers.awaitMore(200);
    int updates = callers.stop();

    String order = cluster.cache(0).getIfPresent("order");
    assertThat(order).hasSize(updates);
    assertThat(cluster.read("order")).containsOnly(order);
  }

  @Test
  void conditionalWritesChangeNothingUnlessTheirConditionHolds() {
    assertThat(cluster.cache(1).compareAndSet("conditional", "a", "b")).isFalse();
    assertThat(cluster.cache(1).update("conditional", held -> "b")).isNull();
    assertThat(cluster.cache(1).touch("conditional", Duration.ZERO)).isFalse();
    assertThat(cluster.cache(1).invalidate("conditional")).isFalse();
    assertThat(cluster.cache(1).putIfAbsent("conditional", "a")).isTrue();
    assertThat(cluster.cache(2).putIfAbsent("conditional", "b")).isFalse();
    assertThat(cluster.cache(2).compareAndSet("conditional", "b", "c")).isFalse();
    assertThat(cluster.read("conditional")).containsOnly("a");

    assertThat(cluster.cache(2).compareAndSet("conditional", "a", "c")).isTrue();
    assertThat(cluster.read("conditional")).containsOnly("c");
  }

  @Test
  void anUpdateSeesAWriteThatComesBetweenAndYieldsToAnInvalidation() {
    cluster.cache(0).put("raced", "first");
    AtomicInteger calls = new AtomicInteger();

    String result =
        cluster
            .cache(1)
            .update(
                "raced",
                held -> {
                  if (calls.incrementAndGet() == 1) {
                    cluster.cache(2).put("raced", "second");
                  } else {
                    assertThat(held).isEqualTo("second");
                    cluster.cache(2).invalidate("raced");
                  }
                  return "late";
                });

    assertThat(result).isNull();
    assertThat(calls).hasValue(2);
    assertThat(cluster.read("raced")).containsOnlyNulls();
  }

  @Test
  void anEntryExpiresOnEveryMember() {
    cluster.cache(1).put("brief", "old", Duration.ofMillis(50));

    Cluster.eventually().untilAsserted(() -> assertThat(cluster.read("brief")).containsOnlyNulls());

    assertThat(cluster.cache(2).putIfAbsent("brief", "new")).isTrue();
  }

  @Test
  void cachesOfDifferentNamesShareNoKeys() {
    cluster.member(0).cache("a", Codecs.text(), Cluster.LIFE).put("b:ключ😀", "in a");

    assertThat(cluster.member(1).cache("a", Codecs.text(), Cluster.LIFE).getIfPresent("b:ключ😀"))
        .isEqualTo("in a");
    assertThat(cluster.cache(1).getIfPresent("b:ключ😀")).isNull();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> cluster.member(0).cache("a:b", Codecs.text(), Cluster.LIFE));
  }

  @Test
  void aCallerCannotChangeAStoredArray() {
    ReplicatedCache<byte[]> cache = cluster.member(0).cache("bytes", Codecs.bytes(), Cluster.LIFE);
    byte[] given = {1};

    cache.put("array", given);
    given[0] = 2;
    cache.getIfPresent("array")[0] = 3;

    assertThat(cache.compareAndSet("array", new byte[] {1}, new byte[0])).isTrue();
  }

  @Test
  void theLargestValuePassesAndWhatIsRefusedLeavesIt() {
    String largest = "x".repeat(1_000_000);
    ReplicatedCache<String> cache = cluster.cache(1);
    cache.put("large", largest);

    assertThatIllegalArgumentException()
        .isThrownBy(() -> cache.put("large", largest + "x"))
        .withMessageContaining("at most 1000000");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> cache.put("large", "", Duration.ZERO))
        .withMessageContaining("life");
    assertThatIllegalArgumentException().isThrownBy(() -> cache.put("k".repeat(1_001), ""));
    assertThatIllegalArgumentException().isThrownBy(() -> cache.put("\ud83d", ""));
    assertThat(cluster.read("large")).allMatch(largest::equals);
  }
}
