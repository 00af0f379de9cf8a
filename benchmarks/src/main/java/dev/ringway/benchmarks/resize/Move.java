package dev.ringway.benchmarks.resize;

import dev.ringway.testkit.Finished;
import java.time.Duration;
import java.time.Instant;

/**
 * One resize.
 *
 * @param keys how many the new server holds afterwards
 * @param command the run of the command that ordered it
 * @param step the part of that in which keys moved
 * @param cpu of every process, during the command
 */
record Move(long keys, Period command, Period step, CpuTime cpu) {
  record Period(Instant from, Instant to) {
    /** Runs a command, which must succeed. */
    static Period of(ProcessBuilder command) {
      Instant from = Instant.now();
      Finished finished = Finished.run(command);
      Instant to = Instant.now();
      if (finished.exitCode() != 0) {
        throw new IllegalStateException(
            "%s failed:%n%s%s"
                .formatted(String.join(" ", command.command()), finished.out(), finished.err()));
      }
      return new Period(from, to);
    }

    double seconds() {
      return Duration.between(from, to).toMillis() / 1000.0;
    }
  }

  double keysPerSecond() {
    return keys / step.seconds();
  }

  double cpuMicrosPerKey() {
    return cpu.total() * 1000.0 / keys;
  }

  String describe() {
    return "%,d keys in %.2f s (%,.0f/s), command %.2f s, %.1f CPU-us a key"
            .formatted(keys, step.seconds(), keysPerSecond(), command.seconds(), cpuMicrosPerKey())
        + " (ms: router %d, servers %d, command %d)"
            .formatted(cpu.router(), cpu.servers(), cpu.commands());
  }
}
