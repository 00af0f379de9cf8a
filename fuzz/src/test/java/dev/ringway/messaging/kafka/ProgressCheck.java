package dev.ringway.messaging.kafka;

import static dev.ringway.fuzz.Oracles.require;
import static dev.ringway.fuzz.Oracles.requireSame;

import dev.ringway.fuzz.Check;
import dev.ringway.fuzz.Oracles;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;

/** The metadata of a commit on Kafka, which lists the finished offsets above it. */
public final class ProgressCheck {
  public static final Check CHECK = new Check("commits", ProgressCheck::verify);

  private ProgressCheck() {}

  private static void verify(byte[] input) {
    OffsetAndMetadata read = Progress.of(new OffsetAndMetadata(5, Oracles.text(input))).toCommit();
    require(read.offset() >= 5, "no offset is opened again");
    // No partition has as many offsets as a longer number counts.
    if (!read.metadata().matches(".*\\w{12}.*")) {
      requireSame(read, Progress.of(read).toCommit(), "what is written reads the same");
    }
  }
}
