package dev.ringway.messaging.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.messaging.MessageHandler;
import dev.ringway.messaging.MessageTarget;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * A handler that finds overlaps and broken order among values that count up from 0 for each key.
 */
public final class OrderChecker {
  private final Map<String, Integer> next = new ConcurrentHashMap<>();
  private final Set<String> running = ConcurrentHashMap.newKeySet();
  private final List<String> faults = new CopyOnWriteArrayList<>();
  private final boolean allowsRepeats;

  public OrderChecker(boolean allowsRepeats) {
    this.allowsRepeats = allowsRepeats;
  }

  /** Sends that many values for each key, interleaved. */
  public static void send(MessageTarget<String> target, int keys, int from, int to) {
    Rig.sendAll(
        Rig.numbers(from * keys, to * keys),
        text -> {
          int number = Integer.parseInt(text);
          return target.send("key" + number % keys, Integer.toString(number / keys));
        });
  }

  /** Counts a message as done when the work returns. */
  public MessageHandler<String> around(MessageHandler<String> work) {
    return message -> {
      String key = String.valueOf(message.key());
      if (!running.add(key)) {
        faults.add(key + " ran twice at once");
      }
      try {
        work.handle(message);
        int value = Integer.parseInt(message.value());
        int expected = next.getOrDefault(key, 0);
        if (value > expected || (value < expected && !allowsRepeats)) {
          faults.add("%s got %s in place of %s".formatted(key, value, expected));
        }
        next.put(key, Math.max(expected, value + 1));
      } finally {
        running.remove(key);
      }
    };
  }

  public int done() {
    return next.values().stream().mapToInt(Integer::intValue).sum();
  }

  public void awaitDone(int messages) {
    Rig.eventually(() -> assertThat(done()).isGreaterThanOrEqualTo(messages));
    assertThat(faults).isEmpty();
  }
}
