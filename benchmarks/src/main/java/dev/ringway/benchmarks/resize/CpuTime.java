package dev.ringway.benchmarks.resize;

import dev.ringway.benchmarks.servers.Usage;
import dev.ringway.testkit.RealServer;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/**
 * The CPU time of every process in a resize, in milliseconds.
 *
 * @param commands of the programs that this one has run to their end
 */
record CpuTime(long router, long servers, long commands) {
  static CpuTime soFar(List<RealServer> routers, List<RealServer> servers) throws IOException {
    Duration commands = Usage.childrenCpu(ProcessHandle.current().pid());
    return new CpuTime(withForks(routers), withForks(servers), commands.toMillis());
  }

  CpuTime minus(CpuTime earlier) {
    return new CpuTime(
        router - earlier.router, servers - earlier.servers, commands - earlier.commands);
  }

  long total() {
    return router + servers + commands;
  }

  private static long withForks(List<RealServer> processes) throws IOException {
    long millis = 0;
    for (RealServer process : processes) {
      millis += Usage.cpu(process).plus(Usage.childrenCpu(process.pid())).toMillis();
    }
    return millis;
  }
}
