package dev.ringway.router;

import dev.ringway.pool.Lane;
import dev.ringway.pool.LinkMode;
import dev.ringway.transport.Loop;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lanes that are lent to one client at a time, because WATCH belongs to a connection. One for each
 * thread.
 */
final class PrivateLanes {
  private static final int MAX_LANES = 1024;
  static final String NONE_LEFT =
      MAX_LANES
          + " clients of one router thread are already watching keys; try again, or run more threads";

  private static final Duration KEPT_FOR = Duration.ofSeconds(60);

  private final Loop loop;
  private final Function<LinkMode, Lane> opener;
  private final Set<Lane> lent = new HashSet<>();
  private final Deque<Lane> spare = new ArrayDeque<>();
  private boolean isTrimDue;

  PrivateLanes(Loop loop, Function<LinkMode, Lane> opener) {
    this.loop = loop;
    this.opener = opener;
  }

  /** Returns a lane on which nothing is unanswered, or null if there are too many. */
  @Nullable Lane take(LinkMode mode) {
    Lane lane = takeSpare(mode);
    if (lane == null && lent.size() + spare.size() >= MAX_LANES) {
      closeIdle();
    }
    if (lane == null && lent.size() + spare.size() < MAX_LANES) {
      lane = opener.apply(mode);
    }
    if (lane != null) {
      lane.refresh();
      lent.add(lane);
    }
    return lane;
  }

  private @Nullable Lane takeSpare(LinkMode mode) {
    for (Iterator<Lane> lanes = spare.descendingIterator(); lanes.hasNext(); ) {
      Lane lane = lanes.next();
      if (lane.mode().equals(mode) && lane.isIdle()) {
        lanes.remove();
        return lane;
      }
    }
    return null;
  }

  void giveBack(Lane lane) {
    lent.remove(lane);
    spare.add(lane);
    trimLater();
  }

  void discard(Lane lane) {
    lent.remove(lane);
    lane.close();
  }

  private void trimLater() {
    if (!isTrimDue && !spare.isEmpty()) {
      isTrimDue = true;
      loop.after(
          KEPT_FOR,
          () -> {
            isTrimDue = false;
            closeIdle();
            trimLater();
          });
    }
  }

  /** A lane that is owed a reply stays open, so that a change of the ring waits for that reply. */
  private void closeIdle() {
    List<Lane> idle = spare.stream().filter(Lane::isIdle).toList();
    spare.removeAll(Set.copyOf(idle));
    idle.forEach(Lane::close);
  }

  Stream<Lane> all() {
    return Stream.concat(lent.stream(), spare.stream());
  }
}
