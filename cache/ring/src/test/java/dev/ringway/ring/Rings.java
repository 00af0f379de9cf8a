package dev.ringway.ring;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Servers, keys and questions that the tests share. */
final class Rings {
  static final List<String> KEYS = IntStream.range(0, 20_000).mapToObj(i -> "user:" + i).toList();

  private Rings() {}

  static Server server(int number, int weight) {
    return new Server("10.0." + number / 256 + "." + number % 256, 11211, weight, null);
  }

  static List<Server> servers(int count) {
    return new ArrayList<>(IntStream.rangeClosed(1, count).mapToObj(i -> server(i, 1)).toList());
  }

  /** Looks the key up from the middle of a buffer, between bytes that would form a hash tag. */
  static String owner(Ring ring, String key) {
    byte[] padded = ("{$." + key + ".$}").getBytes(UTF_8);
    return ring.servers().get(ring.ownerOf(padded, 3, padded.length - 6)).label();
  }

  static List<String> owners(Ring ring) {
    return KEYS.stream().map(key -> owner(ring, key)).toList();
  }

  static List<String> movedKeys(Ring before, Ring after) {
    return KEYS.stream().filter(key -> !owner(before, key).equals(owner(after, key))).toList();
  }
}
