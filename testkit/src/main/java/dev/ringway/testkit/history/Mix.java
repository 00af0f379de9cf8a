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

  void write(String key) {
    boolean isCounter = keys.counters().contains(key);
    client.ask(key, new Request.Set(isCounter ? new Request.Item("0", 0, 0) : nextItem(key)));
  }

  void askOnce() {
    String key = sharedKey();
    switch (random.nextInt(16)) {
      case 0, 1, 2 -> client.ask(key, new Request.Set(nextItem(key)));
      case 3 -> client.ask(key, new Request.Delete());
      case 4, 5 -> client.ask(key, new Request.Add(nextItem(key)));
      case 6, 7 -> readAndReplace(key);
      case 8, 9, 10 -> client.ask(pick(keys.counters()), new Request.Increment());
      case 11, 12 ->
          client.getAll(
              Stream.generate(this::readableKey).distinct().limit(KEYS_IN_A_READ).toList());
      default -> client.ask(readableKey(), new Request.Get());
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
    return switch (random.nextInt(8)) {
      case 0 -> pick(keys.counters());
      case 1 -> pick(keys.readOnly());
      default -> sharedKey();
    };
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
