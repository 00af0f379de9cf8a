package dev.ringway.fuzz;

import io.netty.util.LeakPresenceDetector;

/** What Jazzer calls. Its one argument is the name of the target. */
public final class Fuzzer {
  private static Target target;

  private Fuzzer() {}

  public static void fuzzerInitialize(String[] arguments) {
    target = Target.named(arguments[0]);
  }

  public static void fuzzerTestOneInput(byte[] input) {
    target.verify(input);
    LeakPresenceDetector.check();
  }
}
