package dev.ringway.benchmarks.servers;

import static java.util.stream.Collectors.joining;

import dev.ringway.testkit.Finished;
import dev.ringway.testkit.Programs;
import dev.ringway.testkit.RealServer;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Keeps the server under test and the processes that load it on different cores. Without {@code
 * taskset} it leaves them to the scheduler.
 */
public final class Cores {
  private static final long SELF = ProcessHandle.current().pid();
  private static final int TRIES = 3;

  private final List<Integer> all;

  private Cores(List<Integer> all) {
    this.all = all;
  }

  /** Returns the cores that this process may use. */
  public static Cores available() throws IOException {
    if (Programs.find("taskset").isEmpty()) {
      System.err.println("Not pinned to cores: taskset is not on PATH.");
      return new Cores(List.of());
    }
    return new Cores(
        Arrays.stream(Usage.status(SELF, "Cpus_allowed_list").split(","))
            .flatMapToInt(Cores::range)
            .boxed()
            .toList());
  }

  /** Gives the server a core for each thread, and its backends and this process the others. */
  public void separate(RealServer server, int threads, List<RealServer> backends) {
    List<Integer> others = threads < all.size() ? all.subList(threads, all.size()) : all;
    List<Integer> own = all.subList(0, Math.min(threads, all.size()));
    pin(server.pid(), own);
    Usage.workers(server).forEach(worker -> pin(worker.pid(), own));
    backends.forEach(backend -> pin(backend.pid(), others));
    pin(SELF, others);
  }

  /** Frees this process, so that a JVM which it starts sizes itself for the whole machine. */
  public void release() {
    pin(SELF, all);
  }

  private static IntStream range(String firstToLast) {
    String[] ends = firstToLast.split("-", -1);
    return IntStream.rangeClosed(
        Integer.parseInt(ends[0]), Integer.parseInt(ends[ends.length - 1]));
  }

  private static void pin(long pid, List<Integer> cores) {
    if (cores.isEmpty()) {
      return;
    }
    String list = cores.stream().map(Object::toString).collect(joining(","));
    ProcessBuilder taskset = new ProcessBuilder("taskset", "-a", "-p", "-c", list, "" + pid);
    // It gives up when a thread ends while it walks the list, as a JVM's compiler threads do.
    if (IntStream.range(0, TRIES).noneMatch(i -> Finished.run(taskset).exitCode() == 0)) {
      throw new IllegalStateException(String.join(" ", taskset.command()) + " failed");
    }
  }
}
