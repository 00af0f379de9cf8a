package dev.ringway.testkit;

import org.opentest4j.TestAbortedException;

/** The one rule for a test that lacks something from outside the build. */
final class Missing {
  private Missing() {}

  /** Returns the exception that skips the test, or fails it in CI, where a skip goes unnoticed. */
  static RuntimeException prerequisite(String message) {
    if ("true".equals(System.getenv("CI"))) {
      return new IllegalStateException(message);
    }
    // Surefire counts a skipped test but does not say why.
    System.err.println("Skipped: " + message);
    return new TestAbortedException(message);
  }
}
