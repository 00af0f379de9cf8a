package dev.ringway.system.soak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.system.soak.Footprint.Resource;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToLongFunction;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class GrowthTest {
  @ParameterizedTest
  @EnumSource
  void steadyRiseIsFound(Resource resource) {
    assertThat(findings(resource, round -> round * resource.slack / 4)).hasSize(1);
  }

  @ParameterizedTest
  @EnumSource
  void warmingUpAndSwingsAreNoGrowth(Resource resource) {
    long much = 10 * resource.slack;

    assertThat(findings(resource, round -> Math.min(round, 3) * much)).isEmpty();
    assertThat(findings(resource, round -> round == 20 ? much : 0)).isEmpty();
  }

  private static List<String> findings(Resource resource, IntToLongFunction amountInRound) {
    Growth growth = new Growth("router");
    for (int round = 0; round <= 20; round++) {
      Map<Resource, Long> sample = new EnumMap<>(Resource.class);
      List.of(Resource.values()).forEach(other -> sample.put(other, 0L));
      sample.put(resource, amountInRound.applyAsLong(round));
      growth.add(sample);
    }
    return growth.findings();
  }
}
