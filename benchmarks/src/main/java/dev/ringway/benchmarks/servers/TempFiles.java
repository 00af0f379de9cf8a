package dev.ringway.benchmarks.servers;

import dev.ringway.testkit.ScratchFolder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Files and folders that last until this JVM exits. */
public final class TempFiles {
  private TempFiles() {}

  public static Path write(String text) {
    try {
      Path file = Files.createTempFile("proxy-", "");
      file.toFile().deleteOnExit();
      return Files.writeString(file, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns a new folder in memory, so that a server's files never wait for a disk. */
  public static Path folderInMemory() {
    return untilExit(ScratchFolder.in(Path.of("/dev/shm")));
  }

  public static Path folder() {
    return untilExit(ScratchFolder.create());
  }

  private static Path untilExit(ScratchFolder folder) {
    Runtime.getRuntime().addShutdownHook(new Thread(folder::close));
    return folder.path();
  }

  static String read(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
