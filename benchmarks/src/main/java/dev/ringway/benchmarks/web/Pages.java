package dev.ringway.benchmarks.web;

/**
 * A set of URLs with one body. Every proxy caches what is below {@code /hit}, and nothing else.
 *
 * @param bytes the body's size
 */
public record Pages(boolean cached, int bytes, int count) {
  public static final int SMALL = 1024;
  public static final int LARGE = 100 * 1024;

  public static Pages hits(int bytes, int count) {
    return new Pages(true, bytes, count);
  }

  public static Pages passed(int bytes) {
    return new Pages(false, bytes, 1);
  }

  /** Returns the start of every path. A number from 0 follows it. */
  String prefix() {
    return (cached ? "/hit/" : "/pass/") + bytes + "/";
  }

  static String body(int bytes) {
    return "0123456789abcdef".repeat(bytes / 16);
  }
}
