package dev.ringway.benchmarks.capacity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.ringway.benchmarks.report.Figure;
import dev.ringway.benchmarks.servers.Cache;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class MemorySuiteTest {
  @Test
  void countsTheItemsThatFitMemcachedsSlabs() throws IOException {
    int chunksInAMibPage = (1 << 20) / 1184;

    Figure figure = MemorySuite.measure(Cache.MEMCACHED, 16, 1000);

    assertThat((long) figure.details().get("held"))
        .isCloseTo(16L * chunksInAMibPage, withinPercentage(1));
    assertThat((long) figure.details().get("resident_bytes")).isGreaterThan(16 << 20);
  }
}
