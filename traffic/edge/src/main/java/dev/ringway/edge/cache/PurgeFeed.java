package dev.ringway.edge.cache;

import dev.ringway.transport.Loop;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The latest purges of an edge, for its children to poll. Confined to the relay's loop.
 *
 * <p>An answer is a line with the position to ask from next, then one order on each line.
 */
final class PurgeFeed {
  static final int MAX_ORDERS = 4096;
  static final int MAX_PER_ANSWER = 256;
  static final Duration POLL_TIME = Duration.ofSeconds(10);

  private static final int MAX_POLLS = 1024;

  private record Item(long serial, long atMillis, String line) {}

  /** Tells this feed's positions from those of the edge's earlier runs. */
  final String name = UUID.randomUUID().toString();

  private final Loop loop;
  private final Deque<Item> items = new ArrayDeque<>();
  private final Set<Runnable> polls = new HashSet<>();
  private @Nullable Item lastDropped;
  private long serial;

  PurgeFeed(Loop loop) {
    this.loop = loop;
  }

  /** A clock that is never set back. */
  static long millis() {
    return System.nanoTime() / 1_000_000;
  }

  void announce(PurgeOrder order) {
    items.add(new Item(++serial, millis(), order.toLine()));
    if (items.size() > MAX_ORDERS) {
      lastDropped = items.remove();
    }
    answerAll();
  }

  void answerAll() {
    List<Runnable> waiting = List.copyOf(polls);
    polls.clear();
    waiting.forEach(Runnable::run);
  }

  /**
   * Answers as soon as there is news, or after the poll time. Says false if too many wait.
   *
   * @param position from the last answer
   * @param childMillis how long the child has had this parent, for want of a position in this feed
   */
  boolean poll(String position, long childMillis, Consumer<String> answer) {
    boolean known = position.startsWith(name + ":");
    long after =
        known ? FieldLists.number(position.substring(name.length() + 1), Long.MAX_VALUE) : 0;
    long since = millis() - childMillis - POLL_TIME.toMillis();
    Predicate<Item> missed = item -> known ? item.serial > after : item.atMillis >= since;
    Runnable poll = () -> answer.accept(news(missed));
    if (!known || after < serial) {
      poll.run();
    } else if (polls.size() < MAX_POLLS) {
      polls.add(poll);
      loop.after(POLL_TIME, () -> expire(poll));
    } else {
      return false;
    }
    return true;
  }

  private void expire(Runnable poll) {
    if (polls.remove(poll)) {
      poll.run();
    }
  }

  private String news(Predicate<Item> missed) {
    if (lastDropped != null && missed.test(lastDropped)) {
      return name + ":" + serial + "\n" + PurgeOrder.forThoseBelow(Purge.EVERYTHING).toLine();
    }
    List<Item> news = items.stream().filter(missed).limit(MAX_PER_ANSWER).toList();
    long reached = news.isEmpty() ? serial : news.get(news.size() - 1).serial;
    return name
        + ":"
        + reached
        + news.stream().map(item -> "\n" + item.line).collect(Collectors.joining());
  }
}
