package dev.ringway.testkit;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A small file system of a {@link Network}. */
public final class Disk {
  private static final int BLOCK_BYTES = 64 * 1024;

  private final Path path;

  Disk(Path path) {
    this.path = path;
  }

  public Path path() {
    return path;
  }

  /** Takes all free room, until the result is run. */
  public Runnable fill() {
    Path ballast = Unchecked.io(() -> Files.createTempFile(path, "ballast", null));
    byte[] block = new byte[BLOCK_BYTES];
    try (OutputStream out = Files.newOutputStream(ballast)) {
      for (long left = path.toFile().getTotalSpace(); left > 0; left -= block.length) {
        out.write(block);
      }
    } catch (IOException e) {
      if (!String.valueOf(e.getMessage()).contains("No space left")) {
        throw new UncheckedIOException(e);
      }
    }
    return () -> Unchecked.run(() -> Files.delete(ballast));
  }
}
