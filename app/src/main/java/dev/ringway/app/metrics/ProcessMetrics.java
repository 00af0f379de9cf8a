package dev.ringway.app.metrics;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.ringway.app.admin.Readiness;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.time.Instant;

/** What every process has. */
public record ProcessMetrics(String version, Instant startedAt, Readiness readiness)
    implements Metrics.Source {
  @Override
  public void writeTo(Sheet sheet) {
    sheet.row("version", version).flag("build_info", true, "Always 1; the label has the release.");
    Sheet.Row row = sheet.row();
    row.flag("ready", readiness.objections().isEmpty(), "1 if /health/ready answers 200.");
    row.gauge("process_start_time_seconds", startedAt.getEpochSecond(), "Unix time of the start.");
    Runtime jvm = Runtime.getRuntime();
    row.gauge("process_heap_used_bytes", jvm.totalMemory() - jvm.freeMemory(), "Java heap in use.");
    row.gauge("process_heap_limit_bytes", jvm.maxMemory(), "The most Java heap.");
    row.counter("process_gc_seconds", collectingMillis() / 1e3, "Time in garbage collection.");
    if (ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix) {
      row.counter("process_cpu_seconds", unix.getProcessCpuTime() / 1e9, "CPU time used.");
      row.gauge("process_open_fds", unix.getOpenFileDescriptorCount(), "Open files and sockets.");
      row.gauge("process_max_fds", unix.getMaxFileDescriptorCount(), "The limit on open files.");
    }
  }

  private static long collectingMillis() {
    return ManagementFactory.getGarbageCollectorMXBeans().stream()
        .mapToLong(GarbageCollectorMXBean::getCollectionTime)
        .filter(millis -> millis > 0)
        .sum();
  }
}
