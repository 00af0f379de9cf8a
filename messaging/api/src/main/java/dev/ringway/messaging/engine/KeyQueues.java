package dev.ringway.messaging.engine;

import static java.util.Objects.requireNonNull;

import dev.ringway.messaging.spi.Backlog;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A consumer's unfinished messages, in one queue for each key. A message without a key has a queue
 * of its own.
 *
 * <ul>
 *   <li>A queue is in exactly one state: ready, running (some of its messages are taken), or
 *       delayed until a retry. Only the head of a ready queue can be taken, which keeps the order.
 *   <li>A queue exists only while it has messages. A revoked message that still runs counts, so its
 *       own redelivery waits behind it.
 * </ul>
 *
 * <p>It has no clock and no threads; {@link Schedule} guards it.
 */
final class KeyQueues {
  private static final class KeyQueue {
    final @Nullable String key;
    final ArrayDeque<Held> waiting = new ArrayDeque<>(1);
    int running;
    boolean delayed;

    /** When it became ready, or will. */
    long readyAt;

    KeyQueue(@Nullable String key) {
      this.key = key;
    }
  }

  private final Map<String, KeyQueue> byKey = new HashMap<>();
  private final ArrayDeque<KeyQueue> ready = new ArrayDeque<>();
  private final PriorityQueue<KeyQueue> delayed =
      new PriorityQueue<>((a, b) -> Long.signum(a.readyAt - b.readyAt));
  private final Map<Held, KeyQueue> running = new HashMap<>();
  private int readyMessages;
  private int delayedMessages;
  private int waitingMessages;
  private long bytes;

  /** Adds a message. If it heads its queue, it is not ready before the given time. */
  void add(Held held, long notBefore, long now) {
    String key = held.envelope.key();
    KeyQueue queue = key == null ? new KeyQueue(null) : byKey.computeIfAbsent(key, KeyQueue::new);
    queue.waiting.add(held);
    waitingMessages++;
    bytes += held.size();
    if (queue.running > 0) {
      return;
    }
    if (queue.waiting.size() == 1) {
      queue.readyAt = notBefore;
      place(queue, now);
    } else if (queue.delayed) {
      delayedMessages++;
    } else {
      readyMessages++;
    }
  }

  /** Makes the queues ready whose time has come, and returns how long it is until the next. */
  long wake(long now) {
    while (!delayed.isEmpty()) {
      KeyQueue first = delayed.element();
      if (first.readyAt - now > 0) {
        return first.readyAt - now;
      }
      delayed.remove();
      delayedMessages -= first.waiting.size();
      place(first, now);
    }
    return Long.MAX_VALUE;
  }

  /** Takes up to {@code max} ready messages, of which there must be one. */
  List<Held> take(int max) {
    List<Held> batch = new ArrayList<>(Math.min(max, readyMessages));
    int limit = nextIsAlone() ? 1 : max;
    while (batch.size() < limit && !ready.isEmpty() && (batch.isEmpty() || !nextIsAlone())) {
      KeyQueue queue = ready.remove();
      readyMessages -= queue.waiting.size();
      do {
        Held held = queue.waiting.remove();
        batch.add(held);
        running.put(held, queue);
        queue.running++;
        waitingMessages--;
      } while (batch.size() < limit && !queue.waiting.isEmpty() && !queue.waiting.element().alone);
    }
    return batch;
  }

  /** Forgets a message that was taken. */
  void finish(Held held, long now) {
    bytes -= held.size();
    leave(requireNonNull(running.remove(held)), now);
  }

  /** Puts a message that was taken back at the head of its queue, which waits until then. */
  void putBack(Held held, long notBefore, long now) {
    KeyQueue queue = requireNonNull(running.remove(held));
    queue.waiting.addFirst(held);
    queue.readyAt = notBefore;
    waitingMessages++;
    leave(queue, now);
  }

  /** Drops the matching messages that wait, and tells of each with the time that it was due. */
  void drop(Predicate<Held> which, BiConsumer<Held, Long> dropped, long now) {
    Set<KeyQueue> all = new LinkedHashSet<>(ready);
    all.addAll(delayed);
    all.addAll(running.values());
    ready.clear();
    delayed.clear();
    readyMessages = 0;
    delayedMessages = 0;
    for (KeyQueue queue : all) {
      for (int left = queue.waiting.size(); left > 0; left--) {
        Held held = queue.waiting.remove();
        if (which.test(held)) {
          waitingMessages--;
          bytes -= held.size();
          dropped.accept(held, queue.readyAt);
        } else {
          queue.waiting.add(held);
        }
      }
      if (queue.running == 0) {
        place(queue, now);
      }
    }
  }

  Set<Held> running() {
    return running.keySet();
  }

  int readyKeys() {
    return ready.size();
  }

  int readyMessages() {
    return readyMessages;
  }

  /** Counts the messages that wait for nothing but their turn. */
  int dueMessages() {
    return waitingMessages - delayedMessages;
  }

  long bytes() {
    return bytes;
  }

  long nextReadySince() {
    return ready.element().readyAt;
  }

  boolean nextIsAlone() {
    return ready.element().waiting.element().alone;
  }

  Backlog backlog() {
    Stream<Held> heads =
        Stream.concat(ready.stream(), delayed.stream()).map(queue -> queue.waiting.element());
    Instant oldest =
        Stream.concat(running().stream(), heads)
            .map(held -> held.envelope.sentAt())
            .min(Comparator.naturalOrder())
            .map(Instant::ofEpochMilli)
            .orElse(null);
    return new Backlog((long) waitingMessages + running.size(), oldest);
  }

  private void leave(KeyQueue queue, long now) {
    if (--queue.running == 0) {
      queue.readyAt = queue.readyAt - now > 0 ? queue.readyAt : now;
      place(queue, now);
    }
  }

  private void place(KeyQueue queue, long now) {
    queue.delayed = queue.readyAt - now > 0;
    if (queue.waiting.isEmpty()) {
      byKey.remove(queue.key);
    } else if (queue.delayed) {
      delayed.add(queue);
      delayedMessages += queue.waiting.size();
    } else {
      ready.add(queue);
      readyMessages += queue.waiting.size();
    }
  }
}
