package dev.ringway.system.change;

import dev.ringway.testkit.Checkout;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** One cluster's files. They stay in the build's folder, where a failure can be studied. */
public record Folder(Path path) {
  public static Folder create(String name) {
    try {
      Path parent = Files.createDirectories(Checkout.root().resolve("system-tests/target/rings"));
      return new Folder(Files.createTempDirectory(parent, name + "-"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Path resolve(String name) {
    return path.resolve(name);
  }

  public Path write(String name, List<String> lines) {
    try {
      return Files.write(resolve(name), lines);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
