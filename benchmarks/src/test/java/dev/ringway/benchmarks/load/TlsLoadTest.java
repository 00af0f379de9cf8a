package dev.ringway.benchmarks.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.benchmarks.servers.Cache;
import dev.ringway.benchmarks.servers.Proxies;
import dev.ringway.benchmarks.servers.Tls;
import dev.ringway.testkit.RealServer;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TlsLoadTest {
  /** The large batches span many records, and more than a socket's buffer. */
  @ParameterizedTest
  @CsvSource({"MEMCACHED, TEXT, 100", "MEMCACHED, BINARY, 400000", "REDIS, RESP3, 400000"})
  void everyValueComesBack(Cache cache, Protocol protocol, int valueBytes) throws IOException {
    try (RealServer server = cache.startTuned(128, 1, false, true, Map.of())) {
      assertValuesComeBack(server, protocol, new Dataset(valueBytes));
    }
  }

  @Test
  void haproxyGivesTlsToAServerThatHasNone() throws IOException {
    try (RealServer plain = RealServer.redis();
        RealServer front = Proxies.tlsInFrontOf(plain)) {
      assertValuesComeBack(front, Protocol.RESP, new Dataset(100));
    }
  }

  private static void assertValuesComeBack(RealServer server, Protocol protocol, Dataset data)
      throws IOException {
    Target target = new Target(server.port(), protocol, Optional.of(Tls.client()));
    try (LoadGenerator generator = new LoadGenerator(target, data, new Shape(2, 24, 2))) {
      generator.run(Traffic.writes(IntStream.range(0, 24)));

      Tally reads = generator.run(Traffic.reads(IntStream.range(0, 96)));

      assertThat(reads.keys()).isEqualTo(96);
      assertThat(reads.hitRatio()).isEqualTo(0.25);
    }
  }
}
