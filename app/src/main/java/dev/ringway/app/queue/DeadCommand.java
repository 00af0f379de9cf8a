package dev.ringway.app.queue;

import dev.ringway.app.input.FlagParser;
import dev.ringway.app.input.Parse;
import dev.ringway.app.ring.Words;
import dev.ringway.client.codec.Codecs;
import dev.ringway.messaging.DeadLetter;
import dev.ringway.messaging.MessagingAdmin;
import dev.ringway.messaging.QueueStatus;
import java.nio.charset.StandardCharsets;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "dead", description = "Shows the oldest dead letters, with their causes.")
final class DeadCommand extends BrokerCommand {
  private static final int SHOWN_CHARACTERS = 300;

  /** {@code body} is null unless the bytes are UTF-8. */
  record Letter(
      String queue,
      String id,
      @Nullable String key,
      String failedAt,
      int attempts,
      String cause,
      String stackTrace,
      @Nullable String body,
      String bodyBase64) {}

  @Parameters(paramLabel = "NAME", arity = "0..1", description = SOURCE_HELP + " Without one, all.")
  @Nullable String source;

  @Option(
      names = "--limit",
      paramLabel = "N",
      converter = Limit.class,
      description = "The most to show of each queue (default: ${DEFAULT-VALUE}).")
  int limit = 20;

  @Override
  void run(MessagingAdmin admin) {
    if (source != null) {
      requireKnown(admin, source);
    }
    List<Letter> letters = new ArrayList<>();
    List<String> lines = new ArrayList<>();
    for (QueueStatus queue : source == null ? admin.status() : List.of(admin.status(source))) {
      if (queue.deadLetters() > 0) {
        List<DeadLetter> oldest = admin.deadLetters(queue.name(), limit);
        lines.add(heading(queue, oldest.size()));
        for (DeadLetter letter : oldest) {
          letters.add(asJson(queue.name(), letter));
          lines.addAll(asText(letter));
        }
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

  private static Letter asJson(String queue, DeadLetter letter) {
    return new Letter(
        queue,
        letter.id(),
        letter.key(),
        letter.failedAt().toString(),
        letter.attempts(),
        letter.cause(),
        letter.stackTrace(),
        textOf(letter.body()),
        Base64.getEncoder().encodeToString(letter.body()));
  }

  private static @Nullable String textOf(byte[] body) {
    try {
      return Codecs.text().decode(body);
    } catch (RuntimeException binary) {
      return null;
    }
  }

  static final class Limit extends FlagParser<Integer> {
    Limit() {
      super(text -> Parse.number(text, 1, 1000));
    }
  }
}
