package dev.ringway.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** A server on a {@link Host}. It is killed on {@link #close}, or with its network. */
public final class HostProcess implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private final Process process;
  private final Path log;
  private final long earlierOutput;

  HostProcess(ProcessBuilder command, Path log) {
    this.log = log;
    earlierOutput = log.toFile().length();
    process =
        Children.start(
            command.redirectErrorStream(true).redirectOutput(Redirect.appendTo(log.toFile())));
  }

  public long pid() {
    return process.pid();
  }

  /** Returns all that it has printed so far, on both streams. */
  public String output() {
    return Unchecked.io(
        () -> {
          try (InputStream in = Files.newInputStream(log)) {
            in.skipNBytes(earlierOutput);
            return new String(in.readAllBytes(), UTF_8);
          }
        });
  }

  public boolean isAlive() {
    return process.isAlive();
  }

  /** Sends a signal by its name, such as {@code STOP}, unless it has ended. */
  public void signal(String name) {
    Children.signal(process, name);
  }

  public void awaitOutput(String text) {
    await(text)
        .pollInSameThread()
        .dontCatchUncaughtExceptions()
        .pollInterval(Duration.ofMillis(10))
        .atMost(PATIENCE)
        .until(() -> !process.isAlive() || output().contains(text));
    if (!output().contains(text)) {
      throw new IllegalStateException("ended before it printed '" + text + "':\n" + output());
    }
  }

  /** Asks it to end, and returns once it has. */
  public void stop() {
    process.destroy();
    process.onExit().join();
  }

  /** Ends it as a crash would, and returns once it is gone. */
  public void kill() {
    Children.kill(process);
  }

  @Override
  public void close() {
    kill();
  }
}
