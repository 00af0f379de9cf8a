package dev.ringway.benchmarks.web;

import dev.ringway.benchmarks.load.BadReplyException;
import dev.ringway.benchmarks.servers.TempFiles;
import dev.ringway.testkit.Finished;
import dev.ringway.testkit.Programs;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Loads a site over HTTP/1.1. Replies are checked by their total size: a script that looked at each
 * would slow wrk down, and leave the proxy waiting for it.
 */
public final class Wrk {
  public static final String PROGRAM = "wrk";

  /** Ages and request numbers in a head gain digits as time passes. */
  private static final int HEAD_SLACK_BYTES = 8;

  /** What every script must end with. */
  public static final String SUMMARY_SCRIPT =
      """
      function done(run, latency)
        local e = run.errors
        print(("replies=%d bytes=%d us=%d p99=%d statuses=%d failures=%d"):format(
          run.requests, run.bytes, run.duration, latency:percentile(99),
          e.status, e.connect + e.read + e.write + e.timeout))
      end
      """;

  private static final Path SCRIPT =
      TempFiles.write(
          """
          function init(args)
            local count = tonumber(args[2])
            local before, after = wrk.format("GET", args[1] .. "@"):match("(.*)@(.*)")
            if count > 1 then
              function request() return before .. math.random(0, count - 1) .. after end
            end
          end

          """
              + SUMMARY_SCRIPT);

  private static final Path OPENSSL_CONFIG =
      TempFiles.write(
          """
          openssl_conf = init
          [init]
          ssl_conf = ssl
          [ssl]
          system_default = defaults
          [defaults]
          MinProtocol = TLSv1.3
          Ciphersuites = %s
          """
              .formatted(Site.CIPHER));

  private static final Pattern SUMMARY =
      Pattern.compile(
          "replies=(?<replies>\\d+) bytes=(?<bytes>\\d+) us=(?<us>\\d+) p99=(?<p99>\\d+)"
              + " statuses=(?<statuses>\\d+) failures=(?<failures>\\d+)");

  private Wrk() {}

  /** Runs wrk, and fails unless its replies had the given size, with their heads. */
  public static Replies run(Site site, int connections, long seconds, int replyBytes) {
    Matcher summary =
        summaryOf(
            SCRIPT,
            connections,
            seconds,
            site.firstUrl(),
            site.pages().prefix(),
            "" + site.pages().count());
    long replies = number(summary, "replies");
    long bytes = number(summary, "bytes");
    // Each connection may have read a part of one more reply.
    if (bytes < replies * (replyBytes - HEAD_SLACK_BYTES)
        || bytes > (replies + connections) * (replyBytes + HEAD_SLACK_BYTES)) {
      throw new BadReplyException(
          "replies had %d bytes on average, not %d".formatted(bytes / replies, replyBytes));
    }
    return repliesIn(summary);
  }

  /** Runs wrk with a script of the caller's, and checks only the replies' statuses. */
  public static Replies run(Path script, String url, int connections, long seconds) {
    return repliesIn(summaryOf(script, connections, seconds, url));
  }

  private static Matcher summaryOf(
      Path script, int connections, long seconds, String... urlAndArguments) {
    ProcessBuilder command =
        new ProcessBuilder(
            "" + Programs.require(PROGRAM),
            "--threads=1",
            "--connections=" + connections,
            "--duration=" + seconds,
            "--timeout=10",
            "--script=" + script);
    command.command().addAll(List.of(urlAndArguments));
    command.environment().put("OPENSSL_CONF", "" + OPENSSL_CONFIG);
    Finished run = Finished.run(command);
    Matcher summary = SUMMARY.matcher(run.out());
    if (run.exitCode() != 0 || !summary.find()) {
      throw new BadReplyException("wrk failed: " + run.err().strip());
    }

    long replies = number(summary, "replies");
    long statuses = number(summary, "statuses");
    long failures = number(summary, "failures");
    if (replies == 0 || statuses + failures > 0) {
      throw new BadReplyException(
          "wrk got %d replies, %d error statuses and %d socket errors"
              .formatted(replies, statuses, failures));
    }
    return summary;
  }

  private static Replies repliesIn(Matcher summary) {
    return new Replies(
        number(summary, "replies"),
        Duration.ofNanos(1000 * number(summary, "us")),
        (double) number(summary, "p99"));
  }

  private static long number(Matcher summary, String name) {
    return Long.parseLong(summary.group(name));
  }
}
