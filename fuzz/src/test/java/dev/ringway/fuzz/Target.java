package dev.ringway.fuzz;

import com.sun.management.ThreadMXBean;
import dev.ringway.dns.DnsChecks;
import dev.ringway.edge.cache.FieldChecks;
import dev.ringway.node.restart.SnapshotChecks;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** A family of parsers that is fuzzed together. The first byte of an input picks one of them. */
enum Target {
  PROTOCOL(8),
  /** One reply may have 256 MiB. */
  NODE(4096),
  DNS(16),
  HTTP(256),
  /** Under Jazzer, each use of a regular expression allocates many times as much. */
  FIELDS(128),
  /** A ring may have four million points. */
  FORMATS(1024),
  SETTINGS(1024),
  SNAPSHOT(16);

  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  /** What one input of a few kilobytes may make its check allocate. */
  private final long mostBytes;

  Target(int mostMebibytes) {
    mostBytes = (long) mostMebibytes << 20;
  }

  static Target named(String name) {
    return valueOf(name.toUpperCase(Locale.ROOT));
  }

  String fileName() {
    return name().toLowerCase(Locale.ROOT);
  }

  List<Check> checks() {
    return switch (this) {
      case PROTOCOL -> ProtocolChecks.ALL;
      case NODE -> NodeChecks.ALL;
      case DNS -> DnsChecks.ALL;
      case HTTP -> HttpChecks.ALL;
      case FIELDS -> FieldChecks.ALL;
      case FORMATS -> FormatChecks.ALL;
      case SETTINGS -> SettingChecks.ALL;
      case SNAPSHOT -> SnapshotChecks.ALL;
    };
  }

  /** A finding comes with the lines that make its input a seed. */
  void verify(byte[] input) {
    if (input.length == 0) {
      return;
    }
    Check check = checks().get((input[0] & 0xff) % checks().size());
    byte[] rest = Arrays.copyOfRange(input, 1, input.length);
    try {
      // The first run may have loaded classes.
      if (allocatedBy(check, rest) > mostBytes) {
        Oracles.require(allocatedBy(check, rest) <= mostBytes, "a small input allocates little");
      }
    } catch (Exception | Error finding) {
      throw new AssertionError("\n[" + check.name() + "]\n" + Seeds.escape(rest), finding);
    }
  }

  private static long allocatedBy(Check check, byte[] input) throws Exception {
    long before = THREADS.getCurrentThreadAllocatedBytes();
    ErrorLog.requireEmptyAfter(check.oracle(), input);
    return THREADS.getCurrentThreadAllocatedBytes() - before;
  }
}
