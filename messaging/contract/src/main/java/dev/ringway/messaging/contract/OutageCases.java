package dev.ringway.messaging.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.client.codec.Codecs;
import dev.ringway.messaging.MessageQueue;
import dev.ringway.messaging.MessagingException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** For a broker that can be stopped. No other test of the class runs meanwhile. */
public interface OutageCases extends Cases {
  String TAG = "outage";

  void stopBroker();

  /** Starts it again, on the same data and port. */
  void startBroker();

  @Test
  @Tag(TAG)
  default void aSendFailsByItsDeadlineWhileTheBrokerIsDownAndEverythingResumes() {
    MessageQueue<String> queue = rig().queue();
    Seen live = new Seen();
    Seen absent = new Seen();
    queue.consume(live);
    rig().topic().subscription("absent").create();
    rig().topic().send("key", "stored").join();
    rig().topic().subscription("empty").create();
    queue.send("key", "before").join();
    live.awaitValues(1);
    rig().awaitEmpty(queue.name());
    MessageQueue<String> hasty =
        rig()
            .connect(rig().builder().timeout(Duration.ofMillis(500)))
            .queue(rig().name() + "-hasty", Codecs.text());

    stopBroker();
    CompletableFuture<String> patient;
    try {
      patient = queue.send("key", "during");
      assertThat(hasty.send("refused"))
          .failsWithin(Duration.ofSeconds(20))
          .withThrowableOfType(ExecutionException.class)
          .withCauseInstanceOf(MessagingException.class);
      assertThat(patient).isNotDone();
    } finally {
      startBroker();
    }

    patient.join();
    Rig.eventually(() -> assertThat(live.values()).contains("during"));
    rig().topic().send("key", "after").join();
    rig().topic().subscription("absent").consume(absent);
    assertThat(absent.awaitValues(2)).containsExactly("stored", "after");
    Seen empty = new Seen();
    rig().topic().subscription("empty").consume(empty);
    assertThat(empty.awaitValues(1)).containsExactly("after");
  }
}
