package dev.ringway.app.input;

import java.nio.file.Files;
import java.nio.file.Path;

/** Checks a path without creating it. Each method throws {@link IllegalArgumentException}. */
public final class Writable {
  private Writable() {}

  /** Returns a file that can be written, or created in a folder that exists. */
  public static Path file(Path file) {
    boolean isFit =
        Files.exists(file)
            ? Files.isWritable(file) && !Files.isDirectory(file)
            : isWritableFolder(file.toAbsolutePath().resolveSibling("."));
    if (!isFit) {
      throw new IllegalArgumentException(
          "%s cannot be written; choose a file in a folder that exists and is yours"
              .formatted(file));
    }
    return file;
  }

  /** Returns a folder that can be written, or created along with its parents. */
  public static Path folder(Path folder) {
    Path existing = folder.toAbsolutePath();
    while (!Files.exists(existing) && existing.getParent() != null) {
      existing = existing.getParent();
    }
    if (!isWritableFolder(existing)) {
      throw new IllegalArgumentException(
          "%s is not a folder that this user may write in; choose another".formatted(existing));
    }
    return folder;
  }

  private static boolean isWritableFolder(Path folder) {
    return Files.isDirectory(folder) && Files.isWritable(folder);
  }
}
