package dev.ringway.app.cli;

import dev.ringway.app.Main;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** How to start another JVM like this one. */
public final class ThisJvm {
  private ThisJvm() {}

  /** Returns the program and its flags, in a list that the caller may add to. */
  public static List<String> command() {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    return command;
  }

  /** What follows the flags, for that JVM to be {@code ringway}. */
  public static List<String> ringway(String... args) {
    String classPath = "--class-path=" + System.getProperty("java.class.path");
    return Stream.concat(Stream.of(classPath, Main.class.getName()), Stream.of(args)).toList();
  }
}
