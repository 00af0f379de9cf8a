package dev.ringway.testkit;

import java.nio.file.Path;
import java.util.List;

/** Runs a class of this JVM's class path in a process of its own. */
public final class Jvm {
  private Jvm() {}

  /** Returns the command, with the options that the launcher would add and only warnings logged. */
  public static ProcessBuilder command(String mainClass, String... args) {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    ProcessBuilder command =
        new ProcessBuilder(
            java,
            "-XX:+UseSerialGC",
            "-XX:-UsePerfData",
            "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn");
    if (Runtime.version().feature() >= 24) {
      command.command().add("--sun-misc-unsafe-memory-access=allow");
    }
    String options = System.getenv().getOrDefault("RINGWAY_JAVA_OPTS", "").strip();
    if (!options.isEmpty()) {
      command.command().addAll(List.of(options.split("\\s+", -1)));
    }
    command.command().add(mainClass);
    command.command().addAll(List.of(args));
    command.environment().put("CLASSPATH", System.getProperty("java.class.path"));
    return command;
  }
}
