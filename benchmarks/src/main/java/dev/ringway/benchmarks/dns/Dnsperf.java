package dev.ringway.benchmarks.dns;

import dev.ringway.benchmarks.load.BadReplyException;
import dev.ringway.benchmarks.servers.TempFiles;
import dev.ringway.testkit.Finished;
import dev.ringway.testkit.Programs;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Loads a DNS server over UDP. Replies are checked by their codes and their average size. */
public final class Dnsperf {
  public static final String PROGRAM = "dnsperf";

  /** NSD does not repeat a client subnet, and averages are rounded. */
  private static final int SLACK_BYTES = 12;

  private static final Pattern SUMMARY =
      Pattern.compile(
          "(?s)Queries completed: +(?<replies>\\d+).*Queries lost: +(?<lost>\\d+)"
              + ".*Response codes: +(?<codes>[^\\n]*)"
              + ".*request (?<asked>\\d+), response (?<answered>\\d+)"
              + ".*Run time \\(s\\): +(?<seconds>[\\d.]+)"
              + ".*Average Latency \\(s\\): +(?<latency>[\\d.]+)");

  /** What one run got. */
  public record Result(long replies, Duration wall, double meanMicros) {}

  private final Questions questions;
  private final Path file;

  public Dnsperf(Questions questions) {
    this.questions = questions;
    file = TempFiles.write(questions.lines());
  }

  /** Sends from so many ports in turn, with so many queries in flight in all. */
  public Result run(int port, int sourcePorts, int inFlight, Duration duration) {
    String flags =
        "-s 127.0.0.1 -p %d -c %d -q %d -l %s -t 1 -b 1024"
            .formatted(port, sourcePorts, inFlight, duration.toMillis() / 1000.0);
    ProcessBuilder command = new ProcessBuilder("" + Programs.require(PROGRAM), "-d", "" + file);
    command.command().addAll(List.of(flags.split(" ", -1)));
    command.command().addAll(questions.flags());
    Finished run = Finished.run(command);
    if (run.exitCode() != 0) {
      throw new BadReplyException("dnsperf failed: " + run.err().strip());
    }
    return read(run.out(), questions);
  }

  static Result read(String output, Questions questions) {
    Matcher summary = SUMMARY.matcher(output);
    if (!summary.find()) {
      throw new BadReplyException("dnsperf got no reply");
    }
    long replies = Long.parseLong(summary.group("replies"));
    long lost = Long.parseLong(summary.group("lost"));
    int recordBytes =
        Integer.parseInt(summary.group("answered")) - Integer.parseInt(summary.group("asked"));
    if (lost > replies / 1000
        || !summary.group("codes").startsWith(questions.expectedCode() + " " + replies + " ")
        || recordBytes < questions.leastRecordBytes() - SLACK_BYTES) {
      throw new BadReplyException(
          "dnsperf lost %d queries, and got %s with %d bytes of records"
              .formatted(lost, summary.group("codes"), recordBytes));
    }
    return new Result(
        replies,
        Duration.ofNanos(Math.round(1e9 * Double.parseDouble(summary.group("seconds")))),
        1e6 * Double.parseDouble(summary.group("latency")));
  }
}
