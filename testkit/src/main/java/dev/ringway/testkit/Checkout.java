package dev.ringway.testkit;

import java.nio.file.Path;

/** The working copy under test. */
public final class Checkout {
  private Checkout() {}

  /** Returns its top folder: the {@code ringway.root} property, or else the current folder. */
  public static Path root() {
    return Path.of(System.getProperty("ringway.root", "")).toAbsolutePath();
  }
}
