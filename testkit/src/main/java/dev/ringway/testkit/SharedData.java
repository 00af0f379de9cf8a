package dev.ringway.testkit;

import java.nio.file.Files;
import java.nio.file.Path;

/** Optional test data in a folder named {@code shared}, beside the checkout. */
public final class SharedData {
  private SharedData() {}

  /** Returns a file or folder there; without it the calling test is skipped, or fails in CI. */
  public static Path path(String relative) {
    Path path = Checkout.root().resolve("../shared").resolve(relative).normalize();
    if (!Files.exists(path)) {
      throw Missing.prerequisite("the test data " + path + " is not there.");
    }
    return path;
  }
}
