package dev.ringway.protocol;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.Wire;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RespCommandTest {
  @Test
  void tableAgreesWithARealServerOnArityAndKeys() {
    try (RealServer server = RealServer.valkey();
        Wire valkey = Wire.to(server.port())) {
      for (RespCommand command : EnumSet.complementOf(EnumSet.of(RespCommand.DEADLINE))) {
        String info = valkey.call("COMMAND", "INFO", command.name());
        assertThat(info.lines().skip(4).findFirst()).as(info).hasValue(":" + command.arity);
        assertThat(info).doesNotContain("+blocking");
        assertThat(info.lines().filter(line -> line.matches("\\+(readonly|write)")))
            .as(command.name())
            .containsAll(RespFlags.of(command).stream().map(flag -> "+" + flag).toList());
        if (command.keys != KeyPositions.NONE) {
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
      case COUNTED -> words.set(1, "2");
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
