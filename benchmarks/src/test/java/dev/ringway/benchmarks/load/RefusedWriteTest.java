package dev.ringway.benchmarks.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ringway.testkit.RealServer;
import java.io.IOException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RefusedWriteTest {
  @Test
  void fullMemcachedMayRefuseAnOfferButNotAWrite() throws IOException {
    try (RealServer server = RealServer.memcached("-m", "2", "--disable-evictions");
        LoadGenerator generator =
            new LoadGenerator(server.port(), Protocol.META, new Dataset(1000), Shape.BULK)) {
      generator.run(Traffic.offers(IntStream.range(0, 4000)));

      assertThat(generator.run(Traffic.reads(IntStream.range(0, 4000))).hitRatio())
          .isBetween(0.3, 0.5);
      assertThatThrownBy(() -> generator.run(Traffic.writes(IntStream.of(4000))))
          .hasMessageContaining("out of memory");
    }
  }
}
