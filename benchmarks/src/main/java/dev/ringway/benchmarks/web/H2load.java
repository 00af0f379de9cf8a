package dev.ringway.benchmarks.web;

import dev.ringway.benchmarks.load.BadReplyException;
import dev.ringway.benchmarks.load.Shape;
import dev.ringway.testkit.Finished;
import dev.ringway.testkit.Programs;
import dev.ringway.testkit.ScratchFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/** Loads a site's first page over HTTP/2. */
public final class H2load {
  public static final String PROGRAM = "h2load";

  private static final Pattern SUMMARY =
      Pattern.compile(
          "Application protocol: h2.*? (?<failed>\\d+) failed,.*\\((?<bodyBytes>\\d+)\\) data",
          Pattern.DOTALL);

  // The columns of its log, which has a line for each reply.
  private static final int STATUS = 1;
  private static final int MICROS = 2;

  private H2load() {}

  /** Runs h2load with the shape's depth as each connection's streams, and checks the replies. */
  public static Replies run(Site site, Shape shape, long seconds) throws IOException {
    try (ScratchFolder folder = ScratchFolder.create()) {
      Path log = folder.path().resolve("replies.tsv");
      Finished run =
          Finished.run(
              new ProcessBuilder(
                  "" + Programs.require(PROGRAM),
                  "--clients=" + shape.connections(),
                  "--max-concurrent-streams=" + shape.depth(),
                  "--duration=" + seconds,
                  "--tls13-ciphers=" + Site.CIPHER,
                  "--log-file=" + log,
                  site.firstUrl()));
      Matcher summary = SUMMARY.matcher(run.out());
      if (run.exitCode() != 0 || !summary.find()) {
        throw new BadReplyException("h2load got no HTTP/2: " + (run.err() + run.out()).strip());
      }

      Histogram micros = latencies(log);
      long replies = micros.getTotalCount();
      long failed = Long.parseLong(summary.group("failed"));
      if (replies == 0 || failed > 0) {
        throw new BadReplyException(
            "h2load got %d replies, and %d requests failed".formatted(replies, failed));
      }
      long bytes = Long.parseLong(summary.group("bodyBytes"));
      int size = site.pages().bytes();
      int inFlight = shape.connections() * shape.depth();
      if (bytes < replies * size || bytes > (replies + inFlight) * size) {
        throw new BadReplyException(
            "bodies had %d bytes on average, not %d".formatted(bytes / replies, size));
      }
      return new Replies(
          replies, Duration.ofSeconds(seconds), (double) micros.getValueAtPercentile(99));
    }
  }

  private static Histogram latencies(Path log) throws IOException {
    Histogram micros = new Histogram(3);
    try (Stream<String> lines = Files.lines(log)) {
      lines.map(line -> line.split("\t", -1)).forEach(reply -> micros.recordValue(latency(reply)));
    }
    return micros;
  }

  private static long latency(String[] reply) {
    if (!reply[STATUS].equals("200")) {
      throw new BadReplyException("a reply had the status " + reply[STATUS]);
    }
    return Long.parseLong(reply[MICROS]);
  }
}
