package dev.ringway.system.soak;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import dev.ringway.system.change.Folder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** A run's clock, what happened in it, and the findings that fail it. Safe to share. */
final class Journal {
  private final long origin = System.nanoTime();
  private final Folder folder;
  private final Consumer<String> screen;
  private final List<String> findings = new CopyOnWriteArrayList<>();

  Journal(Folder folder, Consumer<String> screen) {
    this.folder = folder;
    this.screen = screen;
  }

  Folder folder() {
    return folder;
  }

  /** Returns the nanoseconds since the start, which are also the history's times. */
  long now() {
    return System.nanoTime() - origin;
  }

  /** Prints a line, with the time of day as well, since the processes' logs go by that. */
  void note(String line) {
    say(
        String.format(
            Locale.ROOT,
            "%1$tT.%1$tL %2$7.1f s  %3$s",
            LocalTime.now(ZoneId.systemDefault()),
            now() / 1e9,
            line));
  }

  void say(String line) {
    screen.accept(line);
    append("journal.txt", List.of(line));
  }

  void fail(String finding) {
    findings.add(finding);
    note("FINDING: " + finding);
  }

  List<String> findings() {
    return List.copyOf(findings);
  }

  synchronized void append(String file, List<String> lines) {
    try {
      Files.write(folder.resolve(file), lines, CREATE, APPEND);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
