package dev.ringway.benchmarks.capacity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.benchmarks.load.Dataset;
import dev.ringway.benchmarks.load.LoadGenerator;
import dev.ringway.benchmarks.load.Protocol;
import dev.ringway.benchmarks.load.Shape;
import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.Wire;
import java.io.IOException;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class CacheAsideTest {
  @Test
  void withRoomForAllOnlyTheFirstReadOfAKeyMissesDespitePipelining() throws IOException {
    int[] trace = new SplittableRandom(1).ints(1000, 0, 100).toArray();
    long keys = Arrays.stream(trace).distinct().count();
    CacheAside replay = new CacheAside(trace);

    try (RealServer server = RealServer.redis();
        Wire wire = Wire.to(server.port());
        LoadGenerator generator =
            new LoadGenerator(server.port(), Protocol.RESP, new Dataset(20), new Shape(1, 64, 1))) {
      generator.run(replay);

      assertThat(replay.missRatio()).isEqualTo(keys / 1000.0);
      assertThat(wire.call("INFO", "stats")).contains("keyspace_hits:" + (1000 - keys) + "\r\n");
    }
  }
}
