package dev.ringway.messaging.rabbitmq;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.IntStream;

/**
 * The receivers of a source that one of them has heard from, and the share that follows for it.
 *
 * <p>Members may disagree for a while. That costs only balance, since the broker delivers each
 * partition to one of them whoever subscribes.
 */
final class Members {
  static final Duration HEARTBEAT = Duration.ofSeconds(1);

  private static final Duration SILENCE = HEARTBEAT.multipliedBy(4);

  /** It starts with the time, so that members sort by seniority. */
  private final String self = System.currentTimeMillis() + "-" + UUID.randomUUID();

  private final NavigableMap<String, Long> lastHeard = new TreeMap<>();

  String self() {
    return self;
  }

  /** Takes note of it, and returns whether its sender has to be told of this member. */
  synchronized boolean hear(Notice notice) {
    if (notice.member().equals(self)) {
      return false;
    }
    return switch (notice.kind()) {
      case HERE -> lastHeard.put(notice.member(), System.nanoTime()) == null;
      case GONE -> {
        lastHeard.remove(notice.member());
        yield false;
      }
      case ROLL_CALL -> true;
    };
  }

  synchronized Set<Integer> ownShare(int partitions) {
    long now = System.nanoTime();
    lastHeard.values().removeIf(heard -> now - heard > SILENCE.toNanos());
    return share(lastHeard.headMap(self).size(), lastHeard.size() + 1, partitions);
  }

  /** Shares evenly, such that a newcomer moves no partitions but those that it takes. */
  static Set<Integer> share(int rank, int members, int partitions) {
    List<Deque<Integer>> shares = new ArrayList<>();
    shares.add(new ArrayDeque<>(IntStream.range(0, partitions).boxed().toList()));
    while (shares.size() < members) {
      Deque<Integer> newcomer = new ArrayDeque<>();
      while (newcomer.size() < partitions / (shares.size() + 1)) {
        newcomer.add(Collections.max(shares, Comparator.comparingInt(Deque::size)).removeLast());
      }
      shares.add(newcomer);
    }
    return Set.copyOf(shares.get(rank));
  }
}
