package dev.ringway.protocol;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.Wire;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RespCommandTest {
  private static final Map<RespCommand, String> SUBCOMMANDS =
      Map.of(
          RespCommand.MEMORY,
          "USAGE",
          RespCommand.OBJECT,
          "ENCODING",
          RespCommand.XGROUP,
          "DESTROY",
          RespCommand.XINFO,
          "GROUPS");

  @Test
  void tableAgreesWithARealServerOnArityAndKeys() {
    try (RealServer server = RealServer.valkey();
        Wire valkey = Wire.to(server.port())) {
      for (RespCommand command : RespCommand.values()) {
        String info = valkey.call("COMMAND", "INFO", command.name());
        if (info.equals("*1\r\n$-1\r\n")) {
          assertThat(command.name())
              .matches("DEADLINE|V.*|AR.*|DELEX|DIGEST|INCREX|MSETEX|X(ACKDEL|DELEX|NACK|CFGSET)");
          continue;
        }
        assertThat(info.lines().skip(4).findFirst()).as(info).hasValue(":" + command.arity);
        assertThat(info.contains("+blocking"))
            .as(info)
            .isEqualTo(command.keys == KeyPositions.STREAMS);
        assertThat(info.lines().filter(line -> line.matches("\\+(readonly|write)")))
            .as(command.name())
            .containsAll(RespFlags.of(command).stream().map(flag -> "+" + flag).toList());
        if (command.hasKeys()) {
          List<String> words = example(command);
          String[] ask =
              Stream.concat(Stream.of("COMMAND", "GETKEYS"), words.stream()).toArray(String[]::new);
          assertThat(valkey.call(ask).lines().filter(words::contains))
              .as(command.name())
              .containsExactlyInAnyOrderElementsOf(keysOf(words));
        }
      }
    }
  }

  private static List<String> example(RespCommand command) {
    List<String> words = new ArrayList<>(List.of(command.name()));
    int arguments = command.arity > 0 ? command.arity : -command.arity + 2;
    IntStream.range(1, arguments).forEach(i -> words.add("word" + i));
    switch (command.keys) {
      case SECOND -> {
        words.set(1, SUBCOMMANDS.get(command));
        return words.subList(0, command == RespCommand.XGROUP ? 4 : 3);
      }
      case STREAMS -> {
        words.add(arguments - 4, "STREAMS");
        words.subList(1, arguments - 4).clear();
        if (command == RespCommand.XREADGROUP) {
          words.addAll(1, List.of("GROUP", "group", "consumer"));
        }
      }
      case COUNTED, COUNTED_PAIRS -> words.set(1, "2");
      case SCRIPT, DESTINATION_COUNTED -> words.set(2, "2");
      case FIRST_AND_STORE -> words.set(arguments - 2, "STORE");
      default -> {}
    }
    return words;
  }

  private static List<String> keysOf(List<String> words) {
    byte[] bytes = Wire.resp(words.toArray(String[]::new)).getBytes(US_ASCII);
    RespRequest request = new RespRequest();
    new RespParser(100).parse(bytes, 0, bytes.length, request);
    return IntStream.concat(
            IntStream.range(0, request.keys()).map(request::keyArgument),
            IntStream.of(request.destination()).filter(argument -> argument > 0))
        .mapToObj(request::quote)
        .toList();
  }
}
