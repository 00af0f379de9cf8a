package dev.ringway.app.cli;

import dev.ringway.app.input.Failure;
import dev.ringway.app.input.UserException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags of a command that gives an order, and then waits until it is carried out. */
public final class Waiting {
  private static final Duration POLL = Duration.ofMillis(200);

  @Option(names = "--no-wait", description = "Returns once the order is taken.")
  boolean isOff;

  @Option(
      names = "--timeout",
      paramLabel = "TIME",
      converter = Flags.Time.class,
      description = "Fails after waiting this long, such as 10m. The order stands (default: none).")
  @Nullable Duration limit;

  public boolean isOff() {
    return isOff;
  }

  /** Returns the pause between two looks, which throws once the time is up. */
  public Runnable begin(String whatGoesOn) {
    long startNanos = System.nanoTime();
    return () -> {
      if (limit != null && System.nanoTime() - startNanos >= limit.toNanos()) {
        throw new UserException(Failure.TIMED_OUT, "The --timeout has passed. " + whatGoesOn);
      }
      LockSupport.parkNanos(POLL.toNanos());
    };
  }
}
