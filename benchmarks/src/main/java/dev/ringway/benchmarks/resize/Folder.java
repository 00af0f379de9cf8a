package dev.ringway.benchmarks.resize;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** A temporary folder for the files of one run. */
record Folder(Path path) implements AutoCloseable {
  private static final String PREFIX = "ringway-resize-";

  static Folder onDisk() throws IOException {
    return new Folder(Files.createTempDirectory(PREFIX));
  }

  static Folder inMemory() throws IOException {
    return new Folder(Files.createTempDirectory(Path.of("/dev/shm"), PREFIX));
  }

  @Override
  public void close() throws IOException {
    try (Stream<Path> files = Files.walk(path)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }
}
