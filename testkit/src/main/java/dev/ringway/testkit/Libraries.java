package dev.ringway.testkit;

/** Finds the libraries of other languages. */
public final class Libraries {
  private Libraries() {}

  /**
   * Runs a command that only loads one; if it fails the calling test is skipped, or fails in CI.
   */
  public static void require(String name, ProcessBuilder loadIt) {
    if (Finished.run(loadIt).exitCode() != 0) {
      throw Missing.prerequisite(name + " is not installed; .ci/run installs it.");
    }
  }
}
