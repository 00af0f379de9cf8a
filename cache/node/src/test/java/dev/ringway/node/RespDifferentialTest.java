package dev.ringway.node;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.Wire;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A node answers as a real Redis does. */
class RespDifferentialTest {
  private static final int ROUNDS = 1500;
  private static final int LONGEST_PIPELINE = 12;

  /** What differs in HELLO's reply. */
  private static final Pattern OWN = Pattern.compile("\\$\\d+\r\n7\\.\\d+\\.\\d+|\r\nid\r\n:\\d+");

  /** About 5,500 or 20,500 seconds. Only Redis's clock runs. */
  private static final Pattern TIME_LEFT = Pattern.compile("(?m)^(:5|:20)([45]\\d\\d(\\d{3})?)$");

  private final TestNode node = new TestNode();

  /** In this encoding, Redis too keeps a hash's fields in the order in which they came. */
  private final RealServer redis = RealServer.redis("--hash-max-listpack-value", "1000");

  @AfterEach
  void stop() {
    node.close();
    redis.close();
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void twoClientsGetTheSameRepliesHoweverTheirRequestsAreCut(long seed) {
    Random random = new Random(seed);
    RandomCommands commands = new RandomCommands(random);
    List<Wire> ours = List.of(node.connect(), node.connect());
    try (Wire first = Wire.to(redis.port());
        Wire second = Wire.to(redis.port())) {
      for (int round = 0; round < ROUNDS; round++) {
        int client = random.nextInt(2);
        Wire theirs = client == 0 ? first : second;
        List<String> pipeline =
            Stream.generate(commands::next)
                .limit(1 + random.nextInt(LONGEST_PIPELINE))
                .map(Wire::resp)
                .toList();
        theirs.send(String.join("", pipeline));
        sendInPieces(ours.get(client), String.join("", pipeline), random);
        for (String request : pipeline) {
          assertThat(comparable(ours.get(client).readResp()))
              .as("seed %s, round %s: %s", seed, round, request.replace("\r\n", " "))
              .isEqualTo(comparable(theirs.readResp()));
        }
      }
    }
  }

  @Test
  void randomCommandsLeaveOutOnlyThoseWhoseRepliesAreEachServersOwn() {
    Set<String> drawn =
        Stream.generate(new RandomCommands(new Random(1))::next)
            .limit(ROUNDS * 5L)
            .map(command -> command[0].toLowerCase(Locale.ROOT))
            .collect(Collectors.toSet());
    assertThat(namesOn(node.connect()))
        .filteredOn(name -> !drawn.contains(name))
        .containsExactlyInAnyOrder(
            "deadline", "dump", "info", "memory", "quit", "randomkey", "scan", "time");
  }

  @Test
  void commandInfoAgreesOnArityAccessAndKeys() {
    Wire ours = node.connect();
    List<String> names = namesOn(ours);
    assertThat(ours.call("COMMAND", "COUNT")).isEqualTo(":" + names.size() + "\r\n");
    assertThat(ours.call("COMMAND")).startsWith("*" + names.size() + "\r\n*10\r\n$3\r\nget\r\n");
    try (Wire theirs = Wire.to(redis.port())) {
      for (String name : names) {
        if (!name.equals("deadline")) {
          assertThat(essentials(ours, name)).as(name).isEqualTo(essentials(theirs, name));
        }
      }
      assertThat(ours.call("COMMAND", "INFO", "none"))
          .isEqualTo(theirs.call("COMMAND", "INFO", "none"));
    }
  }

  @Test
  void everyCommandThatANodeLacksSaysWhereToGo() {
    Wire ours = node.connect();
    List<String> served = namesOn(ours);
    try (Wire theirs = Wire.to(redis.port())) {
      assertThat(namesOn(theirs).stream().filter(name -> !name.contains("|")))
          .filteredOn(name -> !served.contains(name))
          .isNotEmpty()
          .allSatisfy(name -> assertThat(ours.call(name)).contains(name, "Redis or Valkey"));
    }
  }

  private static List<String> namesOn(Wire server) {
    return server.call("COMMAND", "LIST").lines().filter(line -> line.matches("[a-z].*")).toList();
  }

  private static List<String> essentials(Wire server, String name) {
    return server
        .call("COMMAND", "INFO", name)
        .lines()
        .filter(line -> line.matches(":.*|\\+readonly|\\+write"))
        .collect(Collectors.collectingAndThen(Collectors.toList(), RespDifferentialTest::upToStep));
  }

  /** The arity, perhaps a flag, and three positions. */
  private static List<String> upToStep(List<String> lines) {
    return lines.subList(0, lines.get(1).startsWith("+") ? 5 : 4);
  }

  private static String comparable(String reply) {
    // Redis cuts the arguments that it quotes at another length.
    String common = OWN.matcher(reply).replaceAll("").replaceAll("(beginning with: ).*", "$1");
    return TIME_LEFT
        .matcher(common)
        .replaceAll(time -> time.group(1) + "x".repeat(time.group(2).length()));
  }

  private static void sendInPieces(Wire wire, String bytes, Random random) {
    for (int at = 0, end; at < bytes.length(); at = end) {
      end = Math.min(bytes.length(), at + 1 + random.nextInt(bytes.length()));
      wire.send(bytes.substring(at, end));
    }
  }
}
