package dev.ringway.system.soak;

import dev.ringway.testkit.Finished;
import java.io.File;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a JVM holds at one moment.
 *
 * @param report the JVM's own words: its live objects by class, and its native memory
 */
record Footprint(Map<Resource, Long> amounts, String report) {
  /** For every JVM of the product. Direct memory can be read only if it is tracked. */
  static final String JVM_OPTIONS =
      "-Xmx96m -XX:+ExitOnOutOfMemoryError -XX:NativeMemoryTracking=summary -XX:-UsePerfData";

  private static final Pattern LIVE_BYTES = Pattern.compile("\nTotal +\\d+ +(\\d+)");
  private static final Pattern DIRECT_KIB = Pattern.compile("Other \\(reserved=(\\d+)KB");

  /** Each with how far it may rise in a warm process, and in one that is still warming up. */
  enum Resource {
    HEAP_KIB(1024, 8192),
    DIRECT_KIB(1024, 16_384),
    THREADS(3, 48),
    DESCRIPTORS(4, 96);

    final long slack;
    final long slackWhenCold;

    Resource(long slack, long slackWhenCold) {
      this.slack = slack;
      this.slackWhenCold = slackWhenCold;
    }
  }

  /** Collects the JVM's garbage, and measures it. */
  static Footprint of(long pid) {
    String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
    Finished run =
        Finished.run(
            new ProcessBuilder(
                jcmd,
                "-J-XX:TieredStopAtLevel=1",
                "-J-XX:+UseSerialGC",
                "-J-Dsun.tools.attach.attachTimeout=120000",
                "" + pid,
                "-f",
                "/dev/stdin"),
            "GC.class_histogram\nVM.native_memory summary\n");
    Map<Resource, Long> amounts = new EnumMap<>(Resource.class);
    amounts.put(Resource.HEAP_KIB, number(LIVE_BYTES, run) / 1024);
    amounts.put(Resource.DIRECT_KIB, number(DIRECT_KIB, run));
    amounts.put(Resource.THREADS, entries("/proc/" + pid + "/task"));
    amounts.put(Resource.DESCRIPTORS, entries("/proc/" + pid + "/fd"));
    return new Footprint(amounts, run.out());
  }

  private static long number(Pattern pattern, Finished jcmd) {
    Matcher matcher = pattern.matcher(jcmd.out());
    if (!matcher.find()) {
      throw new IllegalStateException("jcmd did not print " + pattern + ": " + jcmd);
    }
    return Long.parseLong(matcher.group(1));
  }

  private static long entries(String folder) {
    return new File(folder).list().length;
  }
}
