package dev.ringway.testkit.history;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The keys of one load, by how clients use them.
 *
 * @param hot written so often that clients race for them
 * @param warm written seldom enough that an old copy would be read before it is overwritten
 * @param counters only incremented and read
 * @param readOnly written once, then only read
 * @param untouched written once, and not read until the end, so that no request helps them move
 */
public record Keys(
    List<String> hot,
    List<String> warm,
    List<String> counters,
    List<String> readOnly,
    List<String> untouched) {

  static Keys startingWith(String prefix) {
    return new Keys(
        numbered(prefix + "hot", 12),
        numbered(prefix + "warm", 150),
        numbered(prefix + "counter", 20),
        numbered(prefix + "read", 100),
        numbered(prefix + "untouched", 300));
  }

  /** Returns hot and warm keys alone, each of which is written again before long. */
  static Keys written(String prefix, int count) {
    int hot = count / 10;
    return new Keys(
        numbered(prefix + "hot", hot),
        numbered(prefix + "warm", count - hot),
        List.of(),
        List.of(),
        List.of());
  }

  public List<String> all() {
    return Stream.of(hot, warm, counters, readOnly, untouched).flatMap(List::stream).toList();
  }

  private static List<String> numbered(String name, int count) {
    return IntStream.range(0, count).mapToObj(i -> name + ":" + i).toList();
  }
}
