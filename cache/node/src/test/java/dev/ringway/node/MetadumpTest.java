package dev.ringway.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.Wire;
import java.util.Base64;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class MetadumpTest {
  private static final String DUMP = "lru_crawler metadump hash\r\n";

  private final TestNode node = new TestNode();
  private final Wire ours = node.connect();

  @AfterEach
  void stop() {
    node.close();
  }

  @Test
  void linesAreThoseOfMemcached() {
    try (RealServer server = RealServer.memcached();
        Wire real = Wire.to(server.port())) {
      assertThat(dumpOfOddKeys(ours)).hasSize(257).isEqualTo(dumpOfOddKeys(real));
    }
  }

  private static List<String> dumpOfOddKeys(Wire server) {
    for (int letter = 0; letter < 256; letter++) {
      String key = Base64.getEncoder().encodeToString(new byte[] {'k', (byte) letter});
      server.ask("ms " + key + " 1 b T" + (letter % 2 * 2_000_000_000) + "\r\nv\r\n");
    }
    server.ask("mg ka v\r\n");
    String dump =
        await()
            .until(
                () -> {
                  server.send(DUMP);
                  return server.readLine();
                },
                reply -> !reply.startsWith("BUSY"));
    return dump.replaceAll("(la|cas|cls|size)=\\d+", "$1=N").lines().sorted().toList();
  }

  @Test
  void requestsAroundADumpAreAnsweredInOrder() {
    node.fill(20_000);
    ours.send("mn\r\nlru_crawler metadump all\r\nflush_all\r\n" + DUMP + "mn\r\n");
    ours.shutdownOutput();
    assertThat(ours.readLine()).isEqualTo("MN");
    assertThat(ours.readLine().lines().map(line -> line.split(" ", 2)[0]).sorted().skip(1).toList())
        .isEqualTo(IntStream.range(0, 20_000).mapToObj(i -> "key=key%3A" + i).sorted().toList());
    assertThat(ours.readLine() + ours.readLine() + ours.readLine()).isEqualTo("OKENDMN");
  }

  @Test
  void dumpWaitsForItsReaderWhileOthersAreServed() {
    node.fill(400_000);
    ours.send(DUMP);
    ours.read(1);
    // A whole dump for a client of each thread gives the first one ample time to run ahead.
    for (Wire other : List.of(node.connect(), node.connect())) {
      other.send(DUMP);
      assertThat(other.readLine().lines().count()).isEqualTo(400_001);
    }
    node.connect().ask("flush_all\r\n");
    assertThat(ours.readLine().lines().count()).as("what the sockets held").isLessThan(200_000);
  }
}
