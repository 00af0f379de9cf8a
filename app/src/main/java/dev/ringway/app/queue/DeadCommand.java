package dev.ringway.app.queue;

import dev.ringway.app.cli.Words;
import dev.ringway.app.input.FlagParser;
import dev.ringway.app.input.Parse;
import dev.ringway.messaging.DeadLetter;
import dev.ringway.messaging.QueueStatus;
import java.nio.charset.StandardCharsets;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "dead", description = "Shows the oldest dead letters, with their causes.")
final class DeadCommand extends BrokerCommand {
  private static final int SHOWN_CHARACTERS = 300;

  @Parameters(paramLabel = "NAME", arity = "0..1", description = SOURCE_HELP + " Without one, all.")
  @Nullable String source;

  @Option(
      names = "--limit",
      paramLabel = "N",
      converter = Limit.class,
      description = "The most to show of each queue (default: ${DEFAULT-VALUE}).")
  int limit = Queues.USUAL_LETTERS;

  @Override
  void run(Queues queues) {
    List<Queues.Letter> letters = new ArrayList<>();
    List<String> lines = new ArrayList<>();
    for (QueueStatus queue : queues.withDeadLetters(source)) {
      List<DeadLetter> oldest = queues.admin().deadLetters(queue.name(), limit);
      lines.add(heading(queue, oldest.size()));
      for (DeadLetter letter : oldest) {
        letters.add(Queues.Letter.of(queue.name(), letter));
        lines.addAll(asText(letter));
      }
    }
    output.result(letters, lines.isEmpty() ? List.of("There are no dead letters.") : lines);
  }

  private static String heading(QueueStatus queue, int shown) {
    return "%s has %s%s:"
        .formatted(
            queue.name(),
            Words.count(queue.deadLetters(), "dead letter"),
            shown < queue.deadLetters() ? ", of which --limit shows " + shown : "");
  }

  private static List<String> asText(DeadLetter letter) {
    return List.of(
        "  %s  %s, after %s%s"
            .formatted(
                letter.id(),
                letter.failedAt().truncatedTo(ChronoUnit.SECONDS),
                Words.count(letter.attempts(), "attempt"),
                letter.key() == null ? "" : ", key " + shortened(letter.key())),
        "    cause: " + shortened(letter.cause()),
        "    body:  " + shortened(new String(letter.body(), StandardCharsets.UTF_8)));
  }

  private static String shortened(String text) {
    String line = text.replaceAll("[\\s\\p{Zl}\\p{Zp}]+", " ");
    return line.codePointCount(0, line.length()) <= SHOWN_CHARACTERS
        ? line
        : line.substring(0, line.offsetByCodePoints(0, SHOWN_CHARACTERS)) + "... (--json has all)";
  }

  static final class Limit extends FlagParser<Integer> {
    Limit() {
      super(text -> Parse.number(text, 1, 1000));
    }
  }
}
