package dev.ringway.app.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ringway.app.cli.ThisJvm;
import dev.ringway.app.input.UserException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The demo's JVMs and their temporary folder. Closing, or the end of this JVM, removes both. */
final class Processes implements AutoCloseable {
  private static final Duration START_LIMIT = Duration.ofMinutes(3);
  private static final int LOG_LINES_SHOWN = 25;

  /** Settings of the user's own applications, which could lead the example to their database. */
  private static final String FOREIGN_SETTINGS = "(?i)(SPRING|SERVER|RINGWAY|LOGGING)[_.].*";

  private record Child(String name, Process process, Path log) {
    String output() {
      try {
        return new String(Files.readAllBytes(log), UTF_8);
      } catch (IOException e) {
        return "";
      }
    }

    UserException failure(String what) {
      List<String> lines = output().lines().filter(line -> !line.startsWith("\t")).toList();
      List<String> last = lines.subList(Math.max(0, lines.size() - LOG_LINES_SHOWN), lines.size());
      return new UserException(
          "The demo's %s %s. Its log ends:\n%s".formatted(name, what, String.join("\n", last)));
    }
  }

  private final Path folder;
  private final List<Child> children = new ArrayList<>();
  private final CountDownLatch closing = new CountDownLatch(1);

  Processes() {
    try {
      folder = Files.createTempDirectory("ringway-demo-");
    } catch (IOException e) {
      throw new UserException(
          "Cannot make a temporary folder (%s). Make room, or choose another with RINGWAY_JAVA_OPTS=-Djava.io.tmpdir=DIR."
              .formatted(e.getMessage()));
    }
    Runtime.getRuntime().addShutdownHook(new Thread(this::close, "ringway-stop"));
  }

  Path folder() {
    return folder;
  }

  /** Starts a JVM with this one's flags, and returns its process id once it has printed a text. */
  long start(String name, List<String> args, Map<String, String> environment, String readyText)
      throws IOException, InterruptedException {
    Child child = spawn(name, args, environment);
    long deadline = System.nanoTime() + START_LIMIT.toNanos();
    while (!child.output().contains(readyText)) {
      if (child.process.waitFor(100, TimeUnit.MILLISECONDS)) {
        throw child.failure("did not start");
      } else if (System.nanoTime() - deadline > 0) {
        throw child.failure("was not ready in %d minutes".formatted(START_LIMIT.toMinutes()));
      }
    }
    return child.process.pid();
  }

  private synchronized Child spawn(String name, List<String> args, Map<String, String> environment)
      throws IOException {
    if (isClosed()) {
      throw new IOException("the demo is ending");
    }
    Path log = folder.resolve(name + ".log");
    ProcessBuilder command = new ProcessBuilder(ThisJvm.command());
    command.command().add("-Djava.io.tmpdir=" + folder);
    command.command().add("-XX:-UsePerfData");
    command.command().addAll(args);
    command.environment().keySet().removeIf(variable -> variable.matches(FOREIGN_SETTINGS));
    command.environment().putAll(environment);
    command.directory(folder.toFile()).redirectErrorStream(true).redirectOutput(log.toFile());
    Child child = new Child(name, command.start(), log);
    children.add(child);
    return child;
  }

  /** Throws, with its log, if a process has ended. */
  synchronized void requireAlive() {
    for (Child child : children) {
      if (!child.process.isAlive()) {
        throw child.failure("ended with code " + child.process.exitValue());
      }
    }
  }

  boolean isClosed() {
    return closing.getCount() == 0;
  }

  void awaitClosing() throws InterruptedException {
    closing.await();
  }

  /** Kills rather than asks: their data is about to be deleted. */
  @Override
  public synchronized void close() {
    if (isClosed()) {
      return;
    }
    closing.countDown();
    children.forEach(child -> child.process.destroyForcibly());
    children.forEach(child -> child.process.onExit().join());
    try (Stream<Path> files = Files.walk(folder)) {
      files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
    } catch (IOException e) {
      System.err.println("ringway: Cannot delete " + folder + ". Nothing in it is needed.");
    }
  }
}
