package dev.ringway.benchmarks.speed;

import dev.ringway.benchmarks.clients.Order;
import dev.ringway.benchmarks.load.BadReplyException;
import dev.ringway.testkit.Wire;
import java.time.Duration;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Has a client's process load its server. The subject is that process.
 *
 * @param leadIn untimed, for the process to recover from its pause and start its threads
 */
record ClientDriver(Duration leadIn) implements Driver {
  static final ClientDriver REMOTE = new ClientDriver(Duration.ofMillis(80));

  /** A near cache drops its copies after a pause, and has to subscribe and read them again. */
  static final ClientDriver LOCAL = new ClientDriver(Duration.ofSeconds(2));

  private static final Duration SILENCE_LIMIT = Duration.ofSeconds(30);
  private static final Pattern DONE = Pattern.compile("(?<keys>\\d+) (?<p999>\\d+)");

  @Override
  public Sample drive(Subject subject, Scenario scenario, Duration duration) {
    ask(subject, scenario, leadIn);

    Duration cpuBefore = subject.cpu();
    long start = System.nanoTime();
    Matcher done = ask(subject, scenario, duration);
    return new Sample(
        Long.parseLong(done.group("keys")),
        Duration.ofNanos(System.nanoTime() - start),
        subject.cpu().minus(cpuBefore),
        Long.parseLong(done.group("p999")) / 1000.0,
        OptionalDouble.empty());
  }

  private static Matcher ask(Subject subject, Scenario scenario, Duration duration) {
    try (Wire wire = Wire.to(subject.target().port()).withTimeout(duration.plus(SILENCE_LIMIT))) {
      wire.send(new Order(scenario.shape(), scenario.readPercent(), duration).line());
      String reply = wire.readLine();
      Matcher done = DONE.matcher(reply);
      if (!done.matches()) {
        throw new BadReplyException(reply);
      }
      return done;
    }
  }
}
