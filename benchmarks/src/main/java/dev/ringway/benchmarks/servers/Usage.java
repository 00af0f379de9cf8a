package dev.ringway.benchmarks.servers;

import dev.ringway.testkit.RealServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;

/** What a process takes of the machine, as the kernel counts it. */
public final class Usage {
  private static final Duration TICK = Duration.ofMillis(10);

  // Fields of /proc/PID/stat, counted from the one after the name.
  private static final int CUTIME = 13;
  private static final int CSTIME = 14;

  private Usage() {}

  /** Returns the user and system time of all its threads, which for a JVM includes GC and JIT. */
  public static Duration cpu(RealServer server) {
    return ProcessHandle.of(server.pid())
        .flatMap(process -> process.info().totalCpuDuration())
        .orElseThrow(() -> new IllegalStateException("the server ended:\n" + server.output()));
  }

  /** Returns its {@link #cpu} and that of its workers. */
  public static Duration cpuWithWorkers(RealServer server) {
    return workers(server)
        .flatMap(worker -> worker.info().totalCpuDuration().stream())
        .reduce(cpu(server), Duration::plus);
  }

  /** Returns the running processes that the server has started. */
  static Stream<ProcessHandle> workers(RealServer server) {
    return ProcessHandle.of(server.pid()).stream().flatMap(ProcessHandle::descendants);
  }

  /** Returns the user and system time of the process's children that have ended. */
  public static Duration childrenCpu(long pid) throws IOException {
    String stat = Files.readString(Path.of("/proc/" + pid + "/stat"));
    String[] afterName = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
    return TICK.multipliedBy(Long.parseLong(afterName[CUTIME]) + Long.parseLong(afterName[CSTIME]));
  }

  /** Returns the time that the JIT compiler's threads have run, which is zero outside a JVM. */
  public static Duration compilerCpu(RealServer server) throws IOException {
    try (Stream<Path> threads = Files.list(Path.of("/proc/" + server.pid() + "/task"))) {
      return Duration.ofNanos(threads.mapToLong(Usage::compilerNanos).sum());
    }
  }

  public static long residentBytes(RealServer server) throws IOException {
    return bytes(server, "VmRSS");
  }

  /** Returns the most resident memory since the start, or since {@link #resetPeak}. */
  public static long peakResidentBytes(RealServer server) throws IOException {
    return bytes(server, "VmHWM");
  }

  public static void resetPeak(RealServer server) throws IOException {
    Files.writeString(Path.of("/proc/" + server.pid() + "/clear_refs"), "5");
  }

  private static long bytes(RealServer server, String field) throws IOException {
    return 1024 * Long.parseLong(status(server.pid(), field).replace(" kB", ""));
  }

  /** Returns one field of the process's status in Linux's /proc. */
  static String status(long pid, String field) throws IOException {
    return Files.readAllLines(Path.of("/proc/" + pid + "/status")).stream()
        .filter(line -> line.startsWith(field + ":"))
        .map(line -> line.substring(field.length() + 1).strip())
        .findFirst()
        .orElseThrow(() -> new IOException("process " + pid + " reports no " + field));
  }

  private static long compilerNanos(Path thread) {
    try {
      if (!Files.readString(thread.resolve("comm")).contains("Compiler")) {
        return 0;
      }
      return Long.parseLong(Files.readString(thread.resolve("schedstat")).split(" ", 2)[0]);
    } catch (IOException threadEnded) {
      return 0;
    }
  }
}
