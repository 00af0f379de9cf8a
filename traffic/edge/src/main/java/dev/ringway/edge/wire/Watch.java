package dev.ringway.edge.wire;

import dev.ringway.transport.Loop;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;

/**
 * The one timer of a loop. Connections count their quiet ticks and zero the count when something
 * happens, so a request sets no timer and reads no clock. Confined to its loop.
 */
public final class Watch {
  private static final Duration TICK = Duration.ofMillis(100);
  private static final long TICK_MILLIS = TICK.toMillis();

  public interface Watched {
    void tick();
  }

  private final Loop loop;
  private final Set<Watched> watched = new HashSet<>();
  private boolean ticking;

  public Watch(Loop loop) {
    this.loop = loop;
  }

  /** Whether at least the limit has passed. The first tick may come at once. */
  public static boolean exceeds(int ticks, Duration limit) {
    return (ticks - 1) * TICK_MILLIS >= limit.toMillis();
  }

  public Loop loop() {
    return loop;
  }

  public void add(Watched one) {
    watched.add(one);
    keepTicking();
  }

  public void remove(Watched one) {
    watched.remove(one);
  }

  private void keepTicking() {
    if (!ticking && !watched.isEmpty()) {
      ticking = true;
      loop.after(TICK, this::tick);
    }
  }

  private void tick() {
    try {
      for (Watched one : watched.toArray(Watched[]::new)) {
        one.tick();
      }
    } finally {
      ticking = false;
      keepTicking();
    }
  }
}
