package dev.ringway.ring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Compares with owners that were recorded from twemproxy, libmemcached and spymemcached. */
class RecordedPlacementTest {
  private static final Path RECORDINGS =
      Path.of(System.getProperty("ringway.root"), "../shared/placement");

  @TestFactory
  List<DynamicTest> everyKeyHasTheRecordedOwner() throws IOException {
    assumeTrue(
        Files.isDirectory(RECORDINGS) || "true".equals(System.getenv("CI")), "no " + RECORDINGS);
    try (Stream<Path> files = Files.list(RECORDINGS)) {
      List<DynamicTest> tests =
          files
              .map(file -> file.getFileName().toString())
              .filter(file -> file.endsWith(".tsv"))
              .map(file -> file.replace(".tsv", ""))
              .sorted()
              .map(name -> dynamicTest(name, () -> compare(name)))
              .toList();
      assertThat(tests).isNotEmpty();
      return tests;
    }
  }

  private static void compare(String name) throws IOException {
    Ring ring = name.startsWith("twemproxy") ? twemproxyRing(name) : clientRing(name);
    List<String> recorded = Files.readAllLines(RECORDINGS.resolve(name + ".tsv"));
    List<String> ours =
        recorded.stream()
            .map(line -> line.substring(0, line.lastIndexOf('\t')))
            .map(key -> key + "\t" + Rings.owner(ring, key))
            .toList();
    assertThat(ours).isNotEmpty().isEqualTo(recorded);
  }

  private static Ring clientRing(String name) throws IOException {
    String distribution = name.split("-", -1)[0] + (name.contains("weighted") ? "_weighted" : "");
    return Ring.of(
        Placement.of(Distribution.valueOf(distribution.toUpperCase(Locale.ROOT))),
        Files.readAllLines(RECORDINGS.resolve(name + ".servers")).stream()
            .map(RecordedPlacementTest::server)
            .toList());
  }

  private static Ring twemproxyRing(String name) throws IOException {
    Distribution distribution = Distribution.KETAMA;
    KeyHash hash = KeyHash.FNV1A_64;
    String tag = null;
    List<Server> servers = new ArrayList<>();
    for (String line : Files.readAllLines(RECORDINGS.resolve(name + ".yml"))) {
      String[] words = line.strip().split(" ", 2);
      switch (words[0]) {
        case "distribution:" ->
            distribution = Distribution.valueOf(words[1].toUpperCase(Locale.ROOT));
        case "hash:" -> hash = KeyHash.valueOf(words[1].toUpperCase(Locale.ROOT));
        case "hash_tag:" -> tag = words[1].replace("\"", "");
        case "-" -> servers.add(server(words[1]));
        default -> {}
      }
    }
    return Ring.of(Placement.of(distribution).withHash(hash).withHashTag(tag), servers);
  }

  private static Server server(String line) {
    String[] parts = line.split("[: ]", -1);
    return new Server(
        parts[0],
        Integer.parseInt(parts[1]),
        Integer.parseInt(parts[2]),
        parts.length > 3 ? parts[3] : null);
  }
}
