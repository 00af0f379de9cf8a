package dev.ringway.app.ring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.insight.Sizing;
import dev.ringway.insight.Sizing.Point;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SizingTextTest {
  private static final List<Point> CURVE =
      IntStream.rangeClosed(1, 20).mapToObj(i -> new Point((long) i << 20, i * 0.045)).toList();

  @Test
  void aLongCurveIsAShortTableWithThePresentSize() {
    assertThat(SizingText.of(ready(null)))
        .startsWith(
            "Hit rate: 14.0% in the last minute, with 3.0 MiB",
            "Memory for 99%: no size reaches it; the best is 90.0%")
        .contains("3.0 MiB (now)  13.5%     ####")
        .anyMatch(line -> line.startsWith("20.0 MiB       90.0%"))
        .endsWith("A note.")
        .hasSizeLessThan(16);
  }

  @Test
  void theSmallestSizeIsOnlyAnUpperBoundForTheGoal() {
    assertThat(SizingText.of(ready(5L << 20))).contains("Memory for 99%: 5.0 MiB");
    assertThat(SizingText.of(ready(1L << 20))).contains("Memory for 99%: 1.0 MiB or less");
  }

  private static Sizing ready(Long enough) {
    return new Sizing(
        Sizing.READY, "lru", 0.14, 3L << 20, CURVE, 0.9, enough, 6000, 60, List.of("A note."));
  }
}
