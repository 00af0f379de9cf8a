package dev.ringway.testkit;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** A temporary folder for one process's files. */
public record ScratchFolder(Path path) implements AutoCloseable {
  public static ScratchFolder create() {
    return in(Path.of(System.getProperty("java.io.tmpdir")));
  }

  public static ScratchFolder in(Path parent) {
    return new ScratchFolder(
        Unchecked.io(() -> Files.createTempDirectory(parent, "ringway-test-")));
  }

  File file(String name) {
    return path.resolve(name).toFile();
  }

  File write(String name, String text) {
    return Unchecked.io(() -> Files.writeString(path.resolve(name), text)).toFile();
  }

  String read(String name) {
    return Unchecked.io(() -> Files.readString(path.resolve(name)));
  }

  @Override
  public void close() {
    if (Files.exists(path)) {
      try (Stream<Path> files = Files.walk(path)) {
        files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
