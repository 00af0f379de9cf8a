package dev.ringway.benchmarks.clients;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One client's keys and values, made beforehand so that making them is not measured. */
final class Items {
  private final List<String> keys;
  private final byte[][] values;

  /** Clients that share a server need different numbers, since each has its own stored form. */
  Items(int client, int count, int valueBytes) {
    keys = IntStream.range(0, count).mapToObj(i -> "%08x%012d".formatted(client, i)).toList();
    values = new byte[count][valueBytes];
    Arrays.stream(values).forEach(new SplittableRandom(client)::nextBytes);
  }

  List<String> keys() {
    return keys;
  }

  byte[] value(int item) {
    return values[item];
  }

  void check(int item, byte @Nullable [] found) {
    if (!Arrays.equals(found, values[item])) {
      throw new IllegalStateException(
          (found == null ? "no" : "wrong") + " value for " + keys.get(item));
    }
  }
}
