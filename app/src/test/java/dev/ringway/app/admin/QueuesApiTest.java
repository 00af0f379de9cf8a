package dev.ringway.app.admin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.messaging.DeadLetter;
import dev.ringway.messaging.MessagingAdmin;
import dev.ringway.messaging.QueueStatus;
import dev.ringway.testkit.Wire;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueuesApiTest {
  @ParameterizedTest
  @CsvSource({"1, 200", "1000000, 5"})
  void noMoreDeadLettersAreReadThanShown(int bodyBytes, int shown) throws IOException {
    TwoQueues broker = new TwoQueues(bodyBytes, new AtomicInteger());
    Routes routes = new Routes();
    new QueuesApi(() -> broker).addTo(routes);
    try (AdminServer server = new AdminServer(AdminPorts.settings(0), routes);
        Wire client = Wire.to(server.address().port())) {
      client.send("GET /queues/dead?limit=100 HTTP/1.1\r\nHost: localhost\r\n\r\n");

      assertThat(client.readLine()).contains("200 OK");
      assertThat(broker.read()).hasValue(shown);
    }
  }

  /** Each has dead letters without end. */
  private record TwoQueues(int bodyBytes, AtomicInteger read) implements MessagingAdmin {
    private DeadLetter next() {
      String id = String.valueOf(read.incrementAndGet());
      return new DeadLetter(id, null, Instant.EPOCH, 1, "", "", new byte[bodyBytes]);
    }

    @Override
    public void ping() {}

    @Override
    public List<QueueStatus> status() {
      return List.of(status("a"), status("b"));
    }

    @Override
    public QueueStatus status(String source) {
      return new QueueStatus(source, 0, Duration.ZERO, Long.MAX_VALUE);
    }

    @Override
    public List<DeadLetter> deadLetters(String source, int limit) {
      return Stream.generate(this::next).limit(limit).toList();
    }

    @Override
    public void browseDeadLetters(String source, Predicate<DeadLetter> visitor) {
      boolean unused = Stream.generate(this::next).allMatch(visitor);
    }

    @Override
    public long replay(String source, Predicate<DeadLetter> which) {
      throw new UnsupportedOperationException();
    }

    @Override
    public long discard(String source, Predicate<DeadLetter> which) {
      throw new UnsupportedOperationException();
    }
  }
}
