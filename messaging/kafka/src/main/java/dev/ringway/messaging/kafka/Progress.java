package dev.ringway.messaging.kafka;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.jspecify.annotations.Nullable;

/**
 * What a commit says about a partition. All but the first open offset travels in its metadata, as
 * {@code ringway1;CRASHES;RUNS}. Any other metadata, as after a reset by Kafka's tools, is ignored.
 *
 * @param crashes how many owners in a row will have died at this offset, if no later commit follows
 */
record Progress(DoneOffsets done, int crashes) {
  private static final Pattern FORMAT =
      Pattern.compile(
          "ringway1;(?<crashes>[0-9]{1,9});(?<runs>(?:[0-9a-z]{1,12},[0-9a-z]{1,12},)*+)");

  /** A broker takes 4,096 characters by default. What is cut off is delivered again. */
  private static final int MAX_RUNS_LENGTH = 4000;

  static Progress of(@Nullable OffsetAndMetadata commit) {
    if (commit == null) {
      return new Progress(new DoneOffsets(0), 0);
    }
    DoneOffsets done = new DoneOffsets(commit.offset());
    Matcher ours = FORMAT.matcher(commit.metadata());
    if (!ours.matches()) {
      return new Progress(done, 0);
    }
    done.addRuns(commit.offset(), ours.group("runs"));
    return new Progress(done, Integer.parseInt(ours.group("crashes")));
  }

  OffsetAndMetadata toCommit() {
    String metadata = "ringway1;" + crashes + ";" + done.encodeRuns(MAX_RUNS_LENGTH);
    return new OffsetAndMetadata(done.firstOpen(), metadata);
  }
}
