package dev.ringway.app.queue;

import dev.ringway.app.input.Spelling;
import dev.ringway.client.codec.Codecs;
import dev.ringway.messaging.DeadLetter;
import dev.ringway.messaging.MessagingAdmin;
import dev.ringway.messaging.QueueStatus;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToLongBiFunction;
import org.jspecify.annotations.Nullable;

/**
 * What {@code ringway queue} and the admin API both do at a broker. A name that it does not know is
 * an {@link IllegalArgumentException}: it would otherwise pass for a queue with nothing in it.
 */
public record Queues(MessagingAdmin admin) {
  public static final int USUAL_LETTERS = 20;

  /** A queue, as JSON has it. */
  public record Row(String name, long depth, double oldestAgeSeconds, long deadLetters) {
    public static Row of(QueueStatus queue) {
      return new Row(
          queue.name(), queue.depth(), queue.oldestAge().toMillis() / 1e3, queue.deadLetters());
    }
  }

  /** A dead letter, as JSON has it. {@code body} is null unless the bytes are UTF-8. */
  public record Letter(
      String queue,
      String id,
      @Nullable String key,
      String failedAt,
      int attempts,
      String cause,
      String stackTrace,
      @Nullable String body,
      String bodyBase64) {
    public static Letter of(String queue, DeadLetter letter) {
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
  }

  /** How many letters were taken away, and the ids that were not there. */
  public record Repaired(long count, List<String> missing) {}

  /** Returns the named queues or, with no names, all. */
  public List<QueueStatus> status(List<String> names) {
    List<QueueStatus> all = admin.status();
    return names.isEmpty() ? all : names.stream().map(name -> find(name, all)).toList();
  }

  /** Returns this queue or, with null, all, but only if they have dead letters. */
  public List<QueueStatus> withDeadLetters(@Nullable String name) {
    return status(name == null ? List.of() : List.of(name)).stream()
        .filter(queue -> queue.deadLetters() > 0)
        .toList();
  }

  /** With no ids, replays all. */
  public Repaired replay(String source, List<String> ids) {
    return repair(source, ids, admin::replay);
  }

  /** With no ids, discards all. */
  public Repaired discard(String source, List<String> ids) {
    return repair(source, ids, admin::discard);
  }

  private Repaired repair(
      String source, List<String> ids, ToLongBiFunction<String, Predicate<DeadLetter>> action) {
    Set<String> wanted = new HashSet<>(ids);
    Set<String> missing = new LinkedHashSet<>(ids);
    long count =
        action.applyAsLong(
            find(source, admin.status()).name(),
            letter -> {
              missing.remove(letter.id());
              return wanted.isEmpty() || wanted.contains(letter.id());
            });
    return new Repaired(count, new ArrayList<>(missing));
  }

  private static QueueStatus find(String source, List<QueueStatus> all) {
    List<String> known = all.stream().map(QueueStatus::name).toList();
    if (!known.contains(source)) {
      throw new IllegalArgumentException(
          "the broker has no queue or subscription '%s'; %s"
              .formatted(
                  source, known.isEmpty() ? "it has none yet" : Spelling.suggest(source, known)));
    }
    return all.get(known.indexOf(source));
  }
}
