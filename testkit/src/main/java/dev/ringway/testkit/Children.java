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
