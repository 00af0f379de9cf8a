package dev.ringway.testkit;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** What a program that ran to its end left behind. */
public record Finished(int exitCode, String out, String err) {
  private static final Duration LIMIT = Duration.ofMinutes(5);

  /** Runs a program with no input. */
  public static Finished run(ProcessBuilder command) {
    return run(command, "");
  }

  /** Runs a program with the given standard input, for five minutes at most. */
  public static Finished run(ProcessBuilder command, String input) {
    try (ScratchFolder folder = ScratchFolder.create()) {
      command.redirectInput(folder.write("in", input));
      command.redirectOutput(folder.file("out")).redirectError(folder.file("err"));
      Process process = Children.start(command);
      try {
        if (!process.waitFor(LIMIT.toSeconds(), TimeUnit.SECONDS)) {
          throw new IllegalStateException(command.command() + " did not end within " + LIMIT);
        }
        return new Finished(process.exitValue(), folder.read("out"), folder.read("err"));
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new IllegalStateException("interrupted while running " + command.command(), e);
      } finally {
        Children.kill(process);
      }
    }
  }
}
