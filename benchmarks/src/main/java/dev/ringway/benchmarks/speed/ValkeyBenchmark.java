package dev.ringway.benchmarks.speed;

import dev.ringway.benchmarks.load.BadReplyException;
import dev.ringway.benchmarks.load.Dataset;
import dev.ringway.benchmarks.load.Shape;
import dev.ringway.testkit.Finished;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Drives a server with Valkey's own tool, as a second opinion. It only reads, because that tool
 * mixes commands only by pipelining them.
 */
final class ValkeyBenchmark implements Driver {
  static final String PROGRAM = "valkey-benchmark";

  private static final Pattern SUMMARY =
      Pattern.compile(
          "(?<requests>\\d+) requests completed in (?<seconds>[\\d.]+) seconds"
              + ".*?\\n(99\\.9|100\\.)\\d+% <= (?<p999>[\\d.]+) milliseconds",
          Pattern.DOTALL);

  @Override
  public Sample drive(Subject subject, Scenario scenario, Duration duration) {
    ProcessBuilder command = command(subject.target().port(), scenario, duration);
    Duration cpuBefore = subject.cpu();
    Finished run = Finished.run(command);
    Duration cpu = subject.cpu().minus(cpuBefore);

    Matcher summary = SUMMARY.matcher(run.out());
    if (run.exitCode() != 0 || !summary.find()) {
      throw new BadReplyException(PROGRAM + " failed: " + run.err().strip());
    }
    return new Sample(
        Long.parseLong(summary.group("requests")) * scenario.shape().keysPerRead(),
        Duration.ofMillis(Math.round(1000 * Double.parseDouble(summary.group("seconds")))),
        cpu,
        1000 * Double.parseDouble(summary.group("p999")),
        OptionalDouble.empty());
  }

  private static ProcessBuilder command(int port, Scenario scenario, Duration duration) {
    Shape shape = scenario.shape();
    List<String> command = new ArrayList<>(List.of(PROGRAM, "-h", "127.0.0.1", "-p", "" + port));
    command.addAll(List.of("-c", "" + shape.connections(), "-P", "" + shape.depth()));
    command.addAll(List.of("-r", "" + scenario.setup().keys()));
    command.addAll(List.of("--duration", "" + Math.max(1, duration.toSeconds())));
    command.add(shape.keysPerRead() == 1 ? "GET" : "MGET");
    command.addAll(Collections.nCopies(shape.keysPerRead(), Dataset.KEY_PREFIX + "__rand_int__"));
    return new ProcessBuilder(command);
  }
}
