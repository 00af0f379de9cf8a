package dev.ringway.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The nodes beside the state: a version, then URL-encoded words. A later release may add words
 * within a version. What cannot be read counts as absent.
 */
final class SmallFormat {
  private static final String VERSION = "1 ";
  private static final int MAX_OBSTACLE_CHARS = 1000;

  /** What a party says of itself. */
  record Entry(String cluster, long acknowledged, Whereabouts whereabouts) {}

  private SmallFormat() {}

  static byte[] write(Entry entry) {
    Whereabouts at = entry.whereabouts();
    return words(entry.cluster(), entry.acknowledged(), at.machine(), at.handoverIsLoopback());
  }

  static Optional<Entry> entry(byte @Nullable [] data) {
    return read(
        data,
        words ->
            new Entry(
                words.get(0),
                Long.parseLong(words.get(1)),
                new Whereabouts(words.get(2), Boolean.parseBoolean(words.get(3)))));
  }

  static byte[] write(Progress progress) {
    String obstacle = progress.obstacle();
    return words(
        progress.epoch(),
        progress.keysMoved(),
        progress.keysExpected(),
        progress.keysPerSecond(),
        obstacle.substring(0, Math.min(obstacle.length(), MAX_OBSTACLE_CHARS)));
  }

  static Optional<Progress> progress(byte @Nullable [] data) {
    return read(
        data,
        words ->
            new Progress(
                Long.parseLong(words.get(0)),
                Long.parseLong(words.get(1)),
                Long.parseLong(words.get(2)),
                Long.parseLong(words.get(3)),
                words.get(4)));
  }

  static byte[] write(long rate) {
    return words(rate);
  }

  static Optional<Long> rate(byte @Nullable [] data) {
    return read(data, words -> Long.parseLong(words.get(0)));
  }

  private static byte[] words(Object... words) {
    return Arrays.stream(words)
        .map(word -> URLEncoder.encode(word.toString(), UTF_8))
        .collect(Collectors.joining(" ", VERSION, ""))
        .getBytes(UTF_8);
  }

  private static <T> Optional<T> read(byte @Nullable [] data, Function<List<String>, T> reader) {
    String text = data == null ? "" : new String(data, UTF_8);
    if (!text.startsWith(VERSION)) {
      return Optional.empty();
    }
    try {
      return Optional.of(
          reader.apply(
              Arrays.stream(text.split(" ", -1))
                  .skip(1)
                  .map(word -> URLDecoder.decode(word, UTF_8))
                  .toList()));
    } catch (IllegalArgumentException | IndexOutOfBoundsException damage) {
      return Optional.empty();
    }
  }
}
