package dev.ringway.messaging.rabbitmq;

import dev.ringway.messaging.spi.PendingSend;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The sends on one channel that the broker has not stored, by their sequence numbers. */
final class Confirms {
  /**
   * The sends that a channel leaves behind.
   *
   * @param repeatable in their order
   * @param overtaken refused before a later send of their key was stored, so too late to repeat
   */
  record Leftovers(List<PendingSend> repeatable, List<PendingSend> overtaken) {}

  /** Keys share slots, which at worst fails a send that could have been repeated. */
  private static final int KEY_SLOTS = 1024;

  private final NavigableMap<Long, PendingSend> unanswered = new TreeMap<>();
  private final NavigableMap<Long, PendingSend> refused = new TreeMap<>();
  private final long[] lastStored = new long[KEY_SLOTS];
  private volatile boolean troubled;
  private boolean broken;

  synchronized void expect(long number, PendingSend send) {
    unanswered.put(number, send);
  }

  /** Returns the sends that the broker has just confirmed. */
  synchronized List<PendingSend> stored(long number, boolean andEarlier) {
    if (broken) {
      return List.of();
    }
    Map<Long, PendingSend> answered = answered(number, andEarlier);
    List<PendingSend> stored = new ArrayList<>();
    answered.forEach(
        (each, send) -> {
          stored.add(send);
          String key = send.key();
          if (key != null) {
            lastStored[slotOf(key)] = Math.max(lastStored[slotOf(key)], each);
          }
        });
    answered.clear();
    notifyAll();
    return stored;
  }

  synchronized void refused(long number, boolean andEarlier) {
    Map<Long, PendingSend> answered = answered(number, andEarlier);
    refused.putAll(answered);
    answered.clear();
    troubled = true;
    notifyAll();
  }

  /** Ignores all further confirms: the channel is gone, or they may be for a returned message. */
  synchronized void breakOff() {
    broken = true;
    troubled = true;
    notifyAll();
  }

  boolean isTroubled() {
    return troubled;
  }

  synchronized boolean isBroken() {
    return broken;
  }

  /** Waits for the answers that can still come, and hands over all that is not stored. */
  synchronized Leftovers settle() throws InterruptedException {
    while (!broken && !unanswered.isEmpty()) {
      wait();
    }
    Leftovers leftovers = new Leftovers(new ArrayList<>(), new ArrayList<>());
    unanswered.putAll(refused);
    unanswered.forEach(
        (number, send) -> {
          String key = send.key();
          boolean overtaken =
              key != null && refused.containsKey(number) && lastStored[slotOf(key)] > number;
          (overtaken ? leftovers.overtaken() : leftovers.repeatable()).add(send);
        });
    unanswered.clear();
    refused.clear();
    troubled = broken;
    return leftovers;
  }

  private Map<Long, PendingSend> answered(long number, boolean andEarlier) {
    return unanswered.subMap(andEarlier ? 0 : number, true, number, true);
  }

  private static int slotOf(String key) {
    return Math.floorMod(key.hashCode(), KEY_SLOTS);
  }
}
