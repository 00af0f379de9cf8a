package dev.ringway.system.soak;

import dev.ringway.system.change.Patience;
import dev.ringway.testkit.Disk;
import dev.ringway.testkit.Host;
import dev.ringway.testkit.HostProcess;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.awaitility.core.ConditionTimeoutException;

/**
 * One program on a host of its own, with a supervisor that starts it again when it ends. Faults of
 * the process take turns, and keep the supervisor away meanwhile.
 */
final class Member {
  private static final Duration TO_START_OR_STOP = Duration.ofMinutes(3);
  private static final Pattern CRASH =
      Pattern.compile("^\\s+at \\S+\\(|Exception in thread|OutOfMemoryError|LEAK:|fatal error");

  /** Where it runs. */
  record Place(String name, String ip, Host host, Disk disk) {}

  /**
   * What it runs.
   *
   * @param isRingway whether the verdict covers its log, its exits and its growth
   */
  record Program(Supplier<ProcessBuilder> command, String readyText, boolean isRingway) {}

  private final Place place;
  private final Program program;
  private final Journal journal;
  private final Path log;
  private final ReentrantLock turn = new ReentrantLock();
  private volatile HostProcess process;

  /** Starts it, without waiting. */
  Member(Place place, Program program, Journal journal) {
    this.place = place;
    this.program = program;
    this.journal = journal;
    log = journal.folder().resolve(place.name() + ".log");
    start();
  }

  Place place() {
    return place;
  }

  boolean isRingway() {
    return program.isRingway();
  }

  long pid() {
    return process.pid();
  }

  boolean isReady() {
    return process.isAlive() && process.output().contains(program.readyText());
  }

  void awaitReady() {
    Patience.await(this + " to start; see " + log)
        .atMost(TO_START_OR_STOP)
        .until(
            () -> {
              supervise();
              return isReady();
            });
  }

  void supervise() {
    if (turn.tryLock()) {
      try {
        reviveIfEnded();
      } finally {
        turn.unlock();
      }
    }
  }

  void killedDuring(Runnable wait) {
    inTurn(this::kill, wait, this::start);
  }

  void stoppedDuring(Runnable wait) {
    inTurn(this::stop, wait, this::start);
  }

  void pausedDuring(Runnable wait) {
    inTurn(() -> process.signal("STOP"), wait, () -> process.signal("CONT"));
  }

  /** Ends it by SIGTERM. */
  void stop() {
    process.signal("TERM");
    try {
      Patience.await(this + " to end")
          .atMost(isRingway() ? TO_START_OR_STOP : Duration.ofSeconds(5))
          .until(() -> !process.isAlive());
    } catch (ConditionTimeoutException stillThere) {
      // Redis refuses to end while it cannot save.
      if (isRingway()) {
        journal.fail(this + " did not end on SIGTERM");
      }
    }
    process.kill();
  }

  void kill() {
    process.kill();
  }

  void checkLog() {
    if (isRingway()) {
      try (Stream<String> lines = Files.lines(log, StandardCharsets.ISO_8859_1)) {
        lines
            .filter(CRASH.asPredicate())
            .findFirst()
            .ifPresent(
                line -> journal.fail("%s has a stack trace: %s".formatted(log, line.strip())));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  @Override
  public String toString() {
    return place.name();
  }

  private void inTurn(Runnable begin, Runnable wait, Runnable end) {
    turn.lock();
    try {
      reviveIfEnded();
      begin.run();
      wait.run();
      end.run();
    } finally {
      turn.unlock();
    }
  }

  /** Ringway may refuse to start among faults. Once it is ready, it must keep running. */
  private void reviveIfEnded() {
    if (!process.isAlive()) {
      if (isRingway() && process.output().contains(program.readyText())) {
        journal.fail(this + " ended by itself");
      } else {
        journal.note(this + " has ended, and is started again");
      }
      process.close();
      start();
    }
  }

  private void start() {
    process = place.host().launch(program.command().get(), log);
  }
}
