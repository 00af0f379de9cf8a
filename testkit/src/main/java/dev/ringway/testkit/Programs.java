package dev.ringway.testkit;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds installed programs. */
public final class Programs {
  /** Debian installs nutcracker here, which is on root's PATH only. */
  private static final String SYSTEM_PROGRAMS = "/usr/sbin";

  private Programs() {}

  /** Returns the program, if it is installed. */
  public static Optional<Path> find(String name) {
    String[] path = System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1);
    return Stream.concat(Arrays.stream(path), Stream.of(SYSTEM_PROGRAMS))
        .map(folder -> Path.of(folder, name).toAbsolutePath())
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
        .findFirst();
  }

  /** Returns the program; without it the calling test is skipped, or fails in CI. */
  public static Path require(String name) {
    return find(name)
        .orElseThrow(() -> Missing.prerequisite(name + " is not on PATH; install it."));
  }
}
