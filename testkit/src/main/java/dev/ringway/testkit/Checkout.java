package dev.ringway.testkit;

import java.nio.file.Files;
import java.nio.file.Path;

/** The working copy under test. */
public final class Checkout {
  private Checkout() {}

  /** Returns its top folder: the {@code ringway.root} property, or else the current folder. */
  public static Path root() {
    return Path.of(System.getProperty("ringway.root", "")).toAbsolutePath();
  }

  /**
   * Returns a file that packaging makes. Without it the calling test is skipped, or fails in CI.
   */
  public static Path built(String path) {
    Path file = root().resolve(path);
    if (!Files.exists(file)) {
      throw Missing.prerequisite(file + " is not built; 'mvn verify' builds it.");
    }
    return file;
  }
}
