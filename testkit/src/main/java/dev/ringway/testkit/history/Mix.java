package dev.ringway.testkit.history;

import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** Chooses one client's requests, by its seed. Nothing that it writes expires within a test. */
final class Mix {
  /** For ever, an ordinary time, and one that memcached takes only as a date. */
  private static final List<Long> LIFETIMES =
      List.of(0L, Duration.ofHours(1).toSeconds(), Duration.ofDays(40).toSeconds());

  private static final int KEYS_IN_A_READ = 5;

  private final String name;
  private final Client client;
  private final Keys keys;
  private final SplittableRandom random;
  private int version;

  Mix(String name, Client client, Keys keys, SplittableRandom random) {
    this.name = name;
    this.client = client;
    this.keys = keys;
    this.random = random;
  }

  /** Whether some client made this value for this key. */
  static boolean isValueOf(String key, String value) {
    return value.startsWith(key + "/");
  }

  Outcome write(String key) {
    boolean isCounter = keys.counters().contains(key);
    return client.ask(
        key, new Request.Set(isCounter ? new Request.Item("0", 0, 0) : nextItem(key)));
  }

  void askOnce() {
    String key = sharedKey();
    switch (random.nextInt(16)) {
      case 0, 1, 2 -> client.ask(key, new Request.Set(nextItem(key)));
      case 3 -> client.ask(key, new Request.Delete());
      case 4, 5 -> client.ask(key, new Request.Add(nextItem(key)));
      case 6, 7 -> readAndReplace(key);
      case 8, 9, 10 -> count(key);
      case 11, 12 ->
          client.getAll(
              Stream.generate(this::readableKey).distinct().limit(KEYS_IN_A_READ).toList());
      default -> client.ask(readableKey(), new Request.Get());
    }
  }

  private void count(String otherwiseRead) {
    if (keys.counters().isEmpty()) {
      client.ask(otherwiseRead, new Request.Get());
    } else {
      client.ask(pick(keys.counters()), new Request.Increment());
    }
  }

  private void readAndReplace(String key) {
    if (client.ask(key, new Request.Get()) instanceof Outcome.Found hit) {
      Request.Item item = nextItem(key);
      client.ask(
          key,
          client.hasFlagsAndCas() ? new Request.Cas(item, hit.value()) : new Request.Set(item));
    }
  }

  private Request.Item nextItem(String key) {
    long flags = client.hasFlagsAndCas() ? random.nextLong(1L << Integer.SIZE) : 0;
    return new Request.Item(key + "/" + name + "." + version++, flags, pick(LIFETIMES));
  }

  private String sharedKey() {
    return pick(random.nextBoolean() ? keys.hot() : keys.warm());
  }

  private String readableKey() {
    List<String> others =
        switch (random.nextInt(8)) {
          case 0 -> keys.counters();
          case 1 -> keys.readOnly();
          default -> List.of();
        };
    return others.isEmpty() ? sharedKey() : pick(others);
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
