package dev.ringway.app.process;

import com.sun.management.HotSpotDiagnosticMXBean;
import com.sun.management.OperatingSystemMXBean;
import dev.ringway.app.config.Configuration;
import java.lang.management.ManagementFactory;

/**
 * The memory that this process can have. Nodes take theirs only as they fill, so without a check at
 * the start a shortage would show hours later, as a crash.
 *
 * @param machineBytes the machine's memory, or the container's if it has a limit
 * @param directBytes what the JVM allows outside its heap
 */
public record MemoryLimits(long machineBytes, long directBytes) {
  private static final long MIB = 1 << 20;
  private static final long JVM_BYTES = 64 * MIB;
  private static final long SOCKET_BYTES_PER_THREAD = 8 * MIB;

  static MemoryLimits ofThisJvm() {
    long direct =
        Long.parseLong(
            ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
                .getVMOption("MaxDirectMemorySize")
                .getValue());
    return new MemoryLimits(
        ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize(),
        direct != 0 ? direct : Runtime.getRuntime().maxMemory());
  }

  public void requireRoomFor(Configuration configuration) {
    long items =
        configuration.nodes().values().stream().mapToLong(node -> node.store().memoryBytes()).sum();
    String holders = "nodes";
    if (configuration.edge() != null) {
      holders = items == 0 ? "the edge's cache" : "nodes and the edge's cache";
      items += configuration.edgeSettings().cacheBytes();
    }
    long direct = items + SOCKET_BYTES_PER_THREAD * configuration.threads();
    String needs = "not enough memory: %d MiB for " + holders + " and %d MiB for %s is more than ";
    if (direct + JVM_BYTES > machineBytes) {
      throw configuration
          .memoryOrigin()
          .problem(
              needs.formatted(items / MIB, (direct - items + JVM_BYTES) / MIB, "the JVM")
                  + "the %d MiB of this machine or container; lower their memory, or provide more"
                      .formatted(machineBytes / MIB));
    }
    if (direct > directBytes) {
      throw configuration
          .memoryOrigin()
          .problem(
              needs.formatted(items / MIB, (direct - items) / MIB, "sockets")
                  + ("the %d MiB that the JVM allows; lower their memory, or put"
                          + " -XX:MaxDirectMemorySize=%dm in RINGWAY_JAVA_OPTS")
                      .formatted(directBytes / MIB, (direct + JVM_BYTES) / MIB));
    }
  }
}
