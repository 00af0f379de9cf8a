package dev.ringway.l4;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The process that keeps a table up to date, as the table records it.
 *
 * <p>A second process refuses to start while it can see the first running. Where it cannot, as from
 * another container, the later of the two keeps the table and the earlier leaves it alone.
 *
 * @param startTick tells the process from a later one with the same id
 */
record Owner(long pid, long startTick, long sinceMillis) {
  private static final Pattern TEXT =
      Pattern.compile("process (\\d{1,18}) from tick (\\d{1,18}) since (\\d{1,18})");

  /** In /proc/PID/stat, counted from the field after the program's name. */
  private static final int START_FIELD = 19;

  static Owner thisProcess() {
    long pid = ProcessHandle.current().pid();
    return new Owner(pid, startTickOf(pid).orElse(0L), System.currentTimeMillis());
  }

  static Optional<Owner> in(String listing) {
    Matcher text = TEXT.matcher(listing);
    return text.find()
        ? Optional.of(
            new Owner(
                Long.parseLong(text.group(1)),
                Long.parseLong(text.group(2)),
                Long.parseLong(text.group(3))))
        : Optional.empty();
  }

  boolean isAnotherThatRuns() {
    return pid != ProcessHandle.current().pid() && startTickOf(pid).equals(Optional.of(startTick));
  }

  boolean cameAfter(Owner other) {
    return sinceMillis != other.sinceMillis ? sinceMillis > other.sinceMillis : pid > other.pid;
  }

  /** Unlike {@link ProcessHandle#isAlive}, takes a zombie for dead. */
  private static Optional<Long> startTickOf(long pid) {
    try {
      String stat = Files.readString(Path.of("/proc/" + pid + "/stat"));
      String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
      return fields[0].equals("Z")
          ? Optional.empty()
          : Optional.of(Long.parseLong(fields[START_FIELD]));
    } catch (IOException gone) {
      return Optional.empty();
    }
  }

  @Override
  public String toString() {
    return "process %s from tick %s since %s".formatted(pid, startTick, sinceMillis);
  }
}
