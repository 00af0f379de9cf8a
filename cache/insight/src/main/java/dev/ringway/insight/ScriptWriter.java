package dev.ringway.insight;

import static dev.ringway.insight.Script.FOR_EVER;
import static dev.ringway.insight.Script.KEEP_EXPIRY;

import dev.ringway.insight.Script.Action;
import java.util.HashMap;
import java.util.Map;

/**
 * Turns what the real cache saw into a {@link Script}. It takes the application to load what it
 * misses, and believes the real replies where they show a write that the log lacks.
 */
final class ScriptWriter {
  /** A write this soon after a miss is taken for the load of that key. */
  private static final int FILL_SECONDS = 60;

  /** Servers' clocks and the log's each tick once a second. */
  private static final int CLOCK_SLACK = 2;

  private static final int NEVER = Integer.MAX_VALUE;

  /** What is known of a key in the real cache. */
  private static final class Key {
    final int number;
    int keyBytes;
    int valueBytes;
    int itemBytes;
    int ttlSeconds = FOR_EVER;
    int expiresAt = NEVER;
    int fillDueBy = -1;
    boolean isKnown;
    boolean isThere;
    boolean isExpiryKnown;
    int flushesSeen;

    Key(int number) {
      this.number = number;
    }
  }

  private final Software software;
  private final Script script;
  private final Map<Long, Key> keys = new HashMap<>();
  private int second = -1;
  private int flushes;
  private boolean hasSeenExpiries;

  ScriptWriter(Software software, int events) {
    this.software = software;
    script = new Script(events + events / 16);
  }

  Script script() {
    return script;
  }

  int keys() {
    return keys.size();
  }

  double meanItemBytes() {
    return keys.values().stream()
        .mapToInt(key -> key.itemBytes)
        .filter(bytes -> bytes > 0)
        .average()
        .orElse(1);
  }

  void add(Block block) {
    for (int i = 0; i < block.size(); i++) {
      long event = block.event(i);
      int now = block.startSecond + Event.second(event);
      if (now != second) {
        second = now;
        script.add(Action.TICK, 0, 0, now);
      }
      Key key = keys.computeIfAbsent(block.id(i), id -> new Key(keys.size()));
      key.keyBytes = Event.keyBytes(event);
      if (key.flushesSeen != flushes) {
        key.flushesSeen = flushes;
        key.isKnown = true;
        key.isThere = false;
      }
      take(key, event);
    }
  }

  private void take(Key key, long event) {
    switch (Event.access(event)) {
      case HIT -> hit(key, Event.valueBytes(event));
      case MISS -> miss(key);
      case WRITE -> {
        expireIn(key, Event.ttlSeconds(event));
        write(key, Event.valueBytes(event), key.ttlSeconds);
      }
      case UPDATE ->
          write(
              key,
              Math.max(key.isThere ? key.valueBytes : 0, Event.valueBytes(event)),
              KEEP_EXPIRY);
      case USE -> emit(Action.USE, key);
      case EXPIRE -> {
        expireIn(key, Event.ttlSeconds(event));
        emit(Action.EXPIRE, key);
      }
      case DELETE -> {
        gone(key);
        emit(Action.DELETE, key);
      }
      case FLUSH -> {
        flushes++;
        emit(Action.FLUSH, key);
      }
    }
  }

  private void hit(Key key, int valueBytes) {
    boolean isUnseen = !key.isKnown;
    boolean wasWrittenElsewhere = !key.isThere || second - CLOCK_SLACK > key.expiresAt;
    there(key, valueBytes);
    if (wasWrittenElsewhere) {
      key.ttlSeconds = FOR_EVER;
      key.expiresAt = NEVER;
      key.isExpiryKnown = false;
    }
    if (wasWrittenElsewhere && !isUnseen) {
      emit(Action.PUT, key);
    }
    emit(isUnseen ? Action.READ_UNSEEN : Action.READ_OR_LOAD, key);
  }

  private void miss(Key key) {
    // It may have expired or been evicted. In doubt, more memory is not promised to help.
    if (key.isThere && !key.isExpiryKnown && hasSeenExpiries) {
      emit(Action.DELETE, key);
    }
    gone(key);
    key.fillDueBy = second + FILL_SECONDS;
    emit(Action.READ, key);
  }

  private void write(Key key, int valueBytes, int ttlSeconds) {
    boolean isFill = second <= key.fillDueBy;
    there(key, valueBytes);
    script.add(isFill ? Action.FILL : Action.PUT, key.number, key.itemBytes, ttlSeconds);
  }

  private void expireIn(Key key, int ttlSeconds) {
    key.ttlSeconds = ttlSeconds;
    key.expiresAt = ttlSeconds == FOR_EVER ? NEVER : second + ttlSeconds;
    key.isExpiryKnown = true;
    hasSeenExpiries |= ttlSeconds != FOR_EVER;
  }

  private void there(Key key, int valueBytes) {
    key.isKnown = true;
    key.isThere = true;
    key.fillDueBy = -1;
    key.valueBytes = valueBytes;
    key.itemBytes = software.bytesOf(key.keyBytes, valueBytes, key.ttlSeconds != FOR_EVER);
  }

  private static void gone(Key key) {
    key.isKnown = true;
    key.isThere = false;
    key.fillDueBy = -1;
  }

  private void emit(Action action, Key key) {
    script.add(action, key.number, key.itemBytes, key.ttlSeconds);
  }
}
