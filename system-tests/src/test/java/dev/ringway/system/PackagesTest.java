package dev.ringway.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.testkit.Checkout;
import dev.ringway.testkit.Finished;
import dev.ringway.testkit.Ports;
import dev.ringway.testkit.Programs;
import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** The tarball, unpacked read-only outside the checkout, and a fresh clone. */
// Late, because a read that outlasts the default timeout is a miss: by then other rings have
// started.
@Order(Integer.MAX_VALUE - 1)
class PackagesTest {
  private static final int KEYS = 400;

  @TempDir static Path folder;
  private static Path home;
  private static Path link;

  @BeforeAll
  static void unpack() throws IOException {
    Path tarball =
        Checkout.built(System.getProperty("ringway.tarball", "app/target/ringway.tar.gz"));
    Path parent = Files.createDirectory(folder.resolve("my programs"));
    succeed("tar", "-xzf", tarball, "-C", parent);
    home = parent.resolve(tarball.getFileName().toString().replace(".tar.gz", ""));
    assertThat(namesIn(parent)).containsExactly(home.getFileName().toString());
    link = folder.resolve("ringway");
    Files.createSymbolicLink(link, folder.relativize(home.resolve("bin/ringway")));
    succeed("chmod", "-R", "a-w", home);
  }

  @AfterAll
  static void allowRemoval() {
    succeed("chmod", "-R", "u+w", folder);
  }

  @Test
  @Execution(ExecutionMode.CONCURRENT)
  void theTarballGrowsARingAndLosesNoKey() {
    growARing(link);
  }

  @Test
  @EnabledIfSystemProperty(
      named = "ringway.clone",
      matches = ".+",
      disabledReason = "it needs the clone that .ci/run makes")
  @Execution(ExecutionMode.CONCURRENT)
  void aCloneGrowsARingAndLosesNoKey() {
    growARing(Path.of(System.getProperty("ringway.clone"), "ringway"));
  }

  @Test
  void itKnowsItsVersionAndSaysWhatTheDemoNeeds() {
    assertThat(succeed(link, "--version").strip().replace(' ', '-'))
        .isEqualTo(home.getFileName().toString());
    Finished demo = Finished.run(command(link, "demo"));
    assertThat(demo.exitCode()).isEqualTo(1);
    assertThat(demo.err()).contains("checkout", "RINGWAY_EXAMPLE_JAR");
  }

  @Test
  void itHasTheManualAndAnExampleThatIsValid() {
    assertThat(List.of("LICENSE", "README.md", "docs/install.md", "share/ringway.schema.json"))
        .allSatisfy(name -> assertThat(home.resolve(name)).isNotEmptyFile());
    succeed(link, "check", home.resolve("share/ringway.yaml"));
  }

  @Test
  void everyLibraryIsInTheNotices() throws IOException {
    List<String> listed =
        Files.readAllLines(home.resolve("THIRD-PARTY.txt")).stream()
            .filter(line -> line.matches("\\S+:\\S+:\\S+"))
            .map(line -> line.substring(line.indexOf(':') + 1).replace(':', '-'))
            .toList();
    assertThat(namesIn(home.resolve("lib")))
        .filteredOn(name -> name.endsWith(".jar") && !name.startsWith("ringway-"))
        .isNotEmpty()
        .allMatch(jar -> listed.stream().anyMatch(jar::startsWith));
    assertThat(home.resolve("licenses")).isDirectoryRecursivelyContaining("glob:**/kafka*/NOTICE");
  }

  @Test
  void systemdAcceptsTheUnit() throws IOException {
    String unit = Files.readString(home.resolve("share/systemd/ringway.service"));
    Path moved = folder.resolve("ringway.service");
    Files.writeString(moved, unit.replace("/opt/ringway/bin/ringway", link.toString()));
    Finished check = Finished.run(command(Programs.require("systemd-analyze"), "verify", moved));
    assertThat(check.exitCode()).as(check.err()).isZero();
    // It only warns of a setting that it does not know.
    assertThat(check.err()).doesNotContain("ringway.service");
  }

  private static void growARing(Path ringway) {
    LocalCluster cluster = LocalCluster.onFreePorts();
    ProcessBuilder start = cluster.command().directory(folder.toFile());
    start.command().set(0, ringway.toString());
    int port = Ports.free();
    try (RealServer node =
            RealServer.start(command(ringway, "node", "--memcache-port", port), port);
        RealServer up = cluster.start(start);
        Wire client = Wire.to(cluster.respPort());
        Wire added = Wire.to(port)) {
      for (int i = 0; i < KEYS; i++) {
        assertThat(client.call("SET", "key:" + i, "v")).isEqualTo("+OK\r\n");
      }

      succeed(ringway, "ring", "add", node.address(), "--admin=127.0.0.1:" + cluster.adminPort());

      for (int i = 0; i < KEYS; i++) {
        assertThat(client.call("GET", "key:" + i)).isEqualTo("$1\r\nv\r\n");
      }
      assertThat(Integer.parseInt(added.call("DBSIZE").substring(1).strip()))
          .isBetween(KEYS / 8, KEYS / 2);
      assertThat(node.output() + up.output()).doesNotContain("warning", "WARNING", "Exception");
    }
  }

  private static List<String> namesIn(Path parent) throws IOException {
    try (Stream<Path> files = Files.list(parent)) {
      return files.map(file -> file.getFileName().toString()).toList();
    }
  }

  private static String succeed(Object... words) {
    Finished run = Finished.run(command(words));
    assertThat(run.exitCode()).as(run.err()).isZero();
    return run.out();
  }

  private static ProcessBuilder command(Object... words) {
    return new ProcessBuilder(Stream.of(words).map(Object::toString).toList())
        .directory(folder.toFile());
  }
}
