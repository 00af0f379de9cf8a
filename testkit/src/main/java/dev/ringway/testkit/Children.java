package dev.ringway.testkit;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Starts processes, and sees to it that none outlives this JVM. */
final class Children {
  private static final Set<Process> running = ConcurrentHashMap.newKeySet();

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> running.forEach(Children::kill)));
  }

  private Children() {}

  static Process start(ProcessBuilder command) {
    Process process = Unchecked.io(command::start);
    running.add(process);
    return process;
  }

  /** Sends a signal by its name, unless the process has ended. */
  static void signal(Process process, String name) {
    if (process.isAlive()) {
      // Every shell has kill built in; the program of that name is an optional package.
      String pid = Long.toString(process.pid());
      Finished kill = Finished.run(new ProcessBuilder("sh", "-c", "kill -s $0 $1", name, pid));
      if (kill.exitCode() != 0 && !kill.err().contains("No such process")) {
        throw new IllegalStateException("cannot signal process " + pid + ": " + kill.err());
      }
    }
  }

  /** Kills the process and those that it started, and waits until it is gone. */
  static void kill(Process process) {
    List<ProcessHandle> descendants =
        process.isAlive() ? process.descendants().toList() : List.of();
    process.destroyForcibly();
    descendants.forEach(ProcessHandle::destroyForcibly);
    process.onExit().join();
    running.remove(process);
  }
}
