package dev.ringway.benchmarks.traces;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.ringway.benchmarks.traces.CurveCheck.Comparison;
import dev.ringway.insight.AccessLog;
import dev.ringway.store.Eviction;
import dev.ringway.testkit.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The estimated curve on real traces. The sizing suite runs every trace, with more samples. */
class CurveCheckTest {
  @ParameterizedTest(name = "{0} under {1}")
  @CsvSource({
    "web12, SCAN_RESISTANT, 1, 32",
    "corda-vault, SCAN_RESISTANT, 1, 24",
    "oltp, SCAN_RESISTANT, 1, 24",
  })
  void curveIsWithinTwoPointsOfTheStoreAtEverySize(
      String name, Eviction eviction, int seeds, long allMib) throws IOException {
    assumeTrue(
        Boolean.getBoolean("ringway.fullMatrix") || name.equals("web12"),
        "runs with -Dringway.fullMatrix");
    Path path = Checkout.root().resolve("../shared/traces/" + name + ".txt.xz");
    assumeTrue(Files.exists(path) || "true".equals(System.getenv("CI")), path + " is missing");

    List<Comparison> comparisons =
        new CurveCheck(Trace.read(path), eviction, allMib << 20)
            .run(seeds, AccessLog.MOST_EVENTS / 4);

    assertThat(comparisons)
        .hasSizeGreaterThan(6 * seeds)
        .allSatisfy(each -> assertThat(each.error()).as("%s", each).isLessThan(2));
  }
}
