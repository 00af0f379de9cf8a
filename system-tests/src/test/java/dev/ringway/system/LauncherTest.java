package dev.ringway.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ringway.testkit.Checkout;
import dev.ringway.testkit.Finished;
import dev.ringway.testkit.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The script's own decisions, in a tiny checkout with stand-ins for Maven and Java. The other
 * system tests run it with the real ones.
 */
class LauncherTest {
  private static final String SOURCE = "my checkout/app/src/main/A.java";

  @TempDir Path folder;

  @BeforeEach
  void makeACheckout() throws IOException {
    for (String script : List.of("ringway", "packaging/lib/jvm.sh")) {
      write("my checkout/" + script, Files.readString(Checkout.root().resolve(script)));
    }
    write("my checkout/pom.xml", "");
    write(SOURCE, "one");
    write("jdk/release", "JAVA_VERSION=\"17.0.1\"");
    write("jdk/bin/java", "#!/bin/sh\nprintf '%s\\n' \"$@\"; cat");
    maven("echo chatter; cat; mkdir -p app/target; : > app/target/ringway.jar");
    Files.createSymbolicLink(folder.resolve("bin/link"), Path.of("../my checkout/ringway"));
  }

  @Test
  void argumentsAndInputReachJavaUntouchedThroughALink() {
    Finished run = Finished.run(launcher("locate", "two words", "*"), "a key\n");
    assertThat(run.out())
        .endsWith(".Main\nlocate\ntwo words\n*\na key\n")
        .doesNotContain("chatter");
  }

  @Test
  void itBuildsOnlyWhenASourceHasChanged() throws IOException {
    assertThat(builds()).isTrue();
    write("my checkout/app/src/test/ATest.java", "");
    assertThat(builds()).isFalse();
    write(SOURCE, "two");
    assertThat(builds()).isTrue();
    Files.delete(folder.resolve(SOURCE));
    assertThat(builds()).isTrue();
  }

  @Test
  void onlyTheDemoBuildsTheExample() throws IOException {
    String example = "my checkout/examples/social-feed/src/main/B.java";
    write(example, "one");
    assertThat(builds()).isTrue();
    maven(
        "case $* in *'-pl examples/social-feed '*) ;; *) exit 1;; esac; mkdir -p examples/social-feed/target; : > examples/social-feed/target/social-feed.jar");
    assertThat(builds("demo")).isTrue();
    assertThat(builds("demo")).isFalse();
    write(example, "two");
    assertThat(builds()).isFalse();
    assertThat(builds("demo")).isTrue();
  }

  @Test
  void aSecondLaunchWaitsForTheFirstOnesBuild() throws IOException {
    maven("mkdir -p app/target; cat \"$JAVA_HOME/gate\" > app/target/ringway.jar");
    Path gate = folder.resolve("jdk/gate");
    Finished.run(new ProcessBuilder("mkfifo", gate.toString()));
    Path log = folder.resolve("log");
    ProcessBuilder launcher =
        launcher().redirectError(ProcessBuilder.Redirect.appendTo(log.toFile()));
    List<Process> both = List.of(launcher.start(), launcher.start());
    try {
      await().until(() -> Files.readString(log).contains("Waiting"));
      Files.writeString(gate, "open");
      for (Process launch : both) {
        launch.getOutputStream().close();
        await().until(() -> !launch.isAlive());
        assertThat(launch.exitValue()).isZero();
      }
      assertThat(Files.readString(log)).containsOnlyOnce("Building");
    } finally {
      both.forEach(Process::destroy);
    }
  }

  @Test
  void theLockOfADeadLauncherIsTakenOver() throws IOException {
    Path builds = Files.createDirectories(folder.resolve("my checkout/app/target/launcher"));
    Process dead = new ProcessBuilder("true").start().onExit().join();
    Files.createSymbolicLink(builds.resolve("lock"), Path.of("" + dead.pid()));
    assertThat(builds()).isTrue();
  }

  @Test
  void flagsFollowTheJavaVersionAndTheUsersComeLast() throws IOException {
    assertThat(Finished.run(launcher()).out()).doesNotContain("unsafe");
    write("jdk/release", "JAVA_VERSION=\"25\"");
    ProcessBuilder launcher = launcher();
    launcher.environment().put("RINGWAY_JAVA_OPTS", "-Xms1g  -Da=*");
    assertThat(Finished.run(launcher).out())
        .contains("unsafe-memory-access=allow", "\n-Xms1g\n-Da=*\n-cp\n");
  }

  @Test
  void aMissingOrOldJavaIsExplained() throws IOException {
    write("jdk/release", "JAVA_VERSION=\"1.8.0_392\"");
    assertFails("Java 8, and Ringway needs 17");
    Files.delete(folder.resolve("jdk/bin/java"));
    assertFails("has no bin/java");
  }

  @Test
  void aFailedBuildIsExplained() throws IOException {
    maven("echo 'Apache Maven 3.9.9: A.java is broken'; exit 1");
    assertFails("A.java is broken", "The build failed");
    maven("echo 'Apache Maven 3.5.4'; exit 1");
    assertFails("Maven 3.5.4 is too old");
  }

  @Test
  void aLinkNamedNutcrackerRunsTheRouter() throws IOException {
    ProcessBuilder launcher = launcher("-t");
    Path link = Files.createSymbolicLink(folder.resolve("bin/nutcracker"), Path.of("link"));
    launcher.command().set(0, link.toString());
    assertThat(Finished.run(launcher).out()).endsWith(".Main\nrouter\n-t\n");
  }

  @Test
  void classesAreSharedOnlyWithTheJavaThatArchivedThem() throws IOException {
    write(
        "jdk/bin/java",
        "#!/bin/bash\nfor a; do [[ $a != *File=*/archive ]] || : > \"${a#*=}\"; done; echo \"$@\"");
    assertThat(Finished.run(launcher()).out()).containsPattern("SharedArchiveFile=.*jsa");
    write("jdk/release", "JAVA_VERSION=\"17.0.2\"");
    assertThat(Finished.run(launcher()).out()).contains("Main").doesNotContain("SharedArchiveFile");
  }

  @Test
  void shellcheckHasNoComplaint() {
    ProcessBuilder shellcheck =
        new ProcessBuilder(
            Programs.require("shellcheck").toString(),
            "ringway",
            "packaging/bin/ringway",
            "packaging/lib/jvm.sh");
    Finished check = Finished.run(shellcheck.directory(Checkout.root().toFile()));
    assertThat(check.exitCode()).as(check.out()).isZero();
  }

  private boolean builds(String... args) {
    Finished run = Finished.run(launcher(args));
    assertThat(run.exitCode()).as(run.err()).isZero();
    return run.err().contains("Building");
  }

  private void assertFails(String... message) {
    Finished run = Finished.run(launcher());
    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.err()).contains(message);
  }

  private ProcessBuilder launcher(String... args) {
    ProcessBuilder launcher = new ProcessBuilder(folder.resolve("bin/link").toString());
    launcher.command().addAll(List.of(args));
    launcher.environment().put("JAVA_HOME", folder.resolve("jdk").toString());
    launcher.environment().put("PATH", folder.resolve("bin") + ":" + System.getenv("PATH"));
    launcher.environment().remove("RINGWAY_JAVA_OPTS");
    return launcher.directory(folder.toFile());
  }

  private void maven(String script) throws IOException {
    write("bin/mvn", "#!/bin/sh\n" + script);
  }

  private void write(String name, String content) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    Files.setPosixFilePermissions(
        Files.writeString(file, content), PosixFilePermissions.fromString("rwx------"));
  }
}
