package dev.ringway.system.soak;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Rows that all applications share, as files in a folder. */
record Database(Path folder) {
  /** Lets writes overtake a load. */
  private static final Duration SLOWNESS = Duration.ofMillis(15);

  @Nullable String read(String key) throws IOException {
    try {
      return Files.readString(folder.resolve(key));
    } catch (NoSuchFileException absent) {
      return null;
    } finally {
      LockSupport.parkNanos(SLOWNESS.toNanos());
    }
  }

  void write(String key, @Nullable String value) {
    try {
      if (value == null) {
        Files.deleteIfExists(folder.resolve(key));
      } else {
        Path draft = Files.writeString(Files.createTempFile(folder, "row", null), value);
        Files.move(draft, folder.resolve(key), ATOMIC_MOVE);
      }
    } catch (IOException e) {
      throw new IllegalStateException("cannot write " + key, e);
    }
  }
}
