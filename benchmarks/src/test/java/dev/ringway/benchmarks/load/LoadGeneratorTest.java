package dev.ringway.benchmarks.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.Wire;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@EnumSource(Protocol.class)
class LoadGeneratorTest {
  private static final Dataset DATA = new Dataset(100);
  private static final Shape SHAPE = new Shape(3, 4, 8);
  private static final String KEY_7 = "ringway:000000000007";

  @Parameter Protocol protocol;
  private RealServer server;

  @BeforeEach
  void startServer() {
    server = protocol.isResp() ? RealServer.redis() : RealServer.memcached();
  }

  @AfterEach
  void stopServer() {
    if (server != null) {
      server.close();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {10, 12, 300_000})
  void countsHitsAndMissesByKey(int valueBytes) throws IOException {
    Dataset data = new Dataset(valueBytes).withKeyBytes(valueBytes == 10 ? 250 : 20);
    run(data, Traffic.writes(IntStream.range(0, 97).filter(item -> item % 4 == 1)));

    Tally reads = run(data, Traffic.reads(IntStream.range(0, 97)));

    assertThat(reads.keys()).isEqualTo(97);
    assertThat(Math.round(97 * reads.hitRatio())).isEqualTo(24);
    assertThat(reads.p999Micros()).isPositive();
  }

  @Test
  void countsHitsAndMissesOfSingleKeys() throws IOException {
    try (var generator = new LoadGenerator(server.port(), protocol, DATA, Shape.BULK)) {
      generator.run(Traffic.writes(IntStream.of(1, 1, 3)));

      assertThat(generator.run(Traffic.reads(IntStream.range(0, 8))).hitRatio()).isEqualTo(0.25);
    }
  }

  @Test
  void writesCarryTheExpiry() throws IOException {
    Dataset expiring = new Dataset(100).withExpiries(0, 60, 600, 3600);
    if (protocol == Protocol.HASHES) {
      assertThatThrownBy(() -> run(expiring, Traffic.writes(IntStream.of(7))))
          .hasMessageContaining("HSET takes no expiry");
      return;
    }
    run(expiring, Traffic.writes(IntStream.of(7)));

    try (Wire wire = Wire.to(server.port())) {
      String ttl = protocol.isResp() ? wire.call("TTL", KEY_7) : wire.ask("mg " + KEY_7 + " t\r\n");
      assertThat(Integer.parseInt(ttl.replaceAll("\\D", ""))).isBetween(3000, 3600);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 11, 12, 99})
  void oneWrongBitFailsTheRun(int position) throws IOException {
    run(DATA, Traffic.writes(IntStream.range(0, 20)));
    char[] value = valueOfKey7().toCharArray();
    value[position] = (char) (value[position] ^ 1);
    setKey7(new String(value));

    assertThatThrownBy(() -> run(DATA, Traffic.reads(IntStream.range(0, 20))))
        .isInstanceOf(BadReplyException.class)
        .hasMessage("wrong value for " + KEY_7);
  }

  @Test
  void valueOfAnotherLengthFailsTheRun() throws IOException {
    run(DATA, Traffic.writes(IntStream.of(7)));
    setKey7(valueOfKey7() + "x");

    assertThatThrownBy(() -> run(DATA, Traffic.reads(IntStream.of(7))))
        .isInstanceOf(BadReplyException.class)
        .hasMessageContaining("101");
  }

  @Test
  void errorReplyFailsTheRun() {
    if (protocol.isResp()) {
      try (Wire wire = Wire.to(server.port())) {
        wire.call("CONFIG", "SET", "maxmemory", "1");
      }
    }

    assertThatThrownBy(() -> run(new Dataset(2_000_000), Traffic.writes(IntStream.of(7))))
        .isInstanceOf(BadReplyException.class)
        .hasMessageMatching(
            "unexpected reply ('-OOM|'SERVER_ERROR|to opcode 0x01: status 0x03,) .*");
  }

  @Test
  void allocatesNoObjectForEachKey() throws IOException {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    Shape large = new Shape(1, 64, 32);
    try (LoadGenerator generator = new LoadGenerator(server.port(), protocol, DATA, large)) {
      generator.run(Traffic.uniform(1000, 50), Duration.ofMillis(20));
      long before = threads.getCurrentThreadAllocatedBytes();

      Tally tally = generator.run(Traffic.reads(IntStream.range(0, 1_000_000)));

      // An object takes 16 bytes or more. The JDK allocates a little for each wake-up, and how
      // many of those there are depends on timing.
      assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(8 * tally.keys());
    }
  }

  private Tally run(Dataset data, Traffic traffic) throws IOException {
    try (LoadGenerator generator = new LoadGenerator(server.port(), protocol, data, SHAPE)) {
      return generator.run(traffic);
    }
  }

  private String valueOfKey7() {
    try (Wire wire = Wire.to(server.port())) {
      String reply =
          switch (protocol) {
            case TEXT, META, BINARY -> wire.ask("mg " + KEY_7 + " v\r\n");
            case RESP, RESP3 -> wire.call("GET", KEY_7);
            case HASHES -> wire.call("HGET", KEY_7, "data");
          };
      return reply.substring(reply.indexOf('\n') + 1, reply.length() - 2);
    }
  }

  private void setKey7(String value) {
    try (Wire wire = Wire.to(server.port())) {
      if (protocol == Protocol.HASHES) {
        wire.call("HSET", KEY_7, "data", value);
      } else if (protocol.isResp()) {
        wire.call("SET", KEY_7, value);
      } else {
        wire.ask("set " + KEY_7 + " 0 0 " + value.length() + "\r\n" + value + "\r\n");
      }
    }
  }
}
