package dev.ringway.replicated;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real channels, which find the partition by their heartbeats and merge by themselves. */
class PartitionTest {
  private static final Duration DECADE = Duration.ofDays(3650);

  @ParameterizedTest(name = "member {0} is cut off")
  @ValueSource(ints = {0, 2})
  void membersConvergeAfterAYearApartWithoutRevivingADelete(int isolated) throws Exception {
    try (Cluster cluster = Cluster.quickToExclude(3)) {
      ReplicatedCache<String> alone = cluster.cache(isolated);
      ReplicatedCache<String> rest = cluster.cache(1);
      List<String> deleted = List.of("byOne", "byRest", "byOneButUpdated", "byRestButUpdated");
      deleted.forEach(key -> rest.put(key, "old", DECADE));
      List.of("untouched", "contested", "renewed").forEach(key -> rest.put(key, "old", DECADE));
      Cluster.eventually().until(() -> cluster.read("renewed").stream().allMatch(Objects::nonNull));

      cluster.isolate(cluster.member(isolated));
      alone.invalidate("byOne");
      alone.invalidate("byOneButUpdated");
      rest.invalidate("byRest");
      rest.invalidate("byRestButUpdated");
      rest.invalidate("renewed");
      rest.put("renewed", "new", DECADE);
      rest.put("contested", "earlier", DECADE);
      cluster.skip(Duration.ofDays(365));
      rest.put("byOneButUpdated", "new", DECADE);
      assertThat(alone.compareAndSet("byRestButUpdated", "old", "new")).isTrue();
      alone.put("renewed", "an update of what was deleted", DECADE);
      alone.put("contested", "later", DECADE);
      alone.put("addedByOne", "new", DECADE);
      rest.put("addedByRest", "new", DECADE);
      cluster.heal();

      deleted.forEach(key -> assertThat(cluster.read(key)).as(key).containsOnlyNulls());
      assertThat(cluster.read("untouched")).containsOnly("old");
      assertThat(cluster.read("contested")).containsOnly("later");
      List.of("renewed", "addedByOne", "addedByRest")
          .forEach(key -> assertThat(cluster.read(key)).as(key).containsOnly("new"));
    }
  }
}
