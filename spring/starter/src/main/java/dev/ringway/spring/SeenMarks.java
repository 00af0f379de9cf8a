package dev.ringway.spring;

import java.util.UUID;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * When this process first saw recent marks. A mark that is older than a transaction's snapshot, and
 * still in place, proves that the key has not been evicted since. Forgetting one costs a miss.
 */
final class SeenMarks {
  private record Sighting(UUID mark, long nanos) {}

  private static final AtomicReferenceArray<@Nullable Sighting> SLOTS =
      new AtomicReferenceArray<>(1 << 16);

  private SeenMarks() {}

  /** Notes the mark, and returns the reading of {@link System#nanoTime} at its first sighting. */
  static long since(Stored.Mark mark) {
    int slot = Math.floorMod(mark.id().hashCode(), SLOTS.length());
    Sighting first = SLOTS.get(slot);
    if (first == null || !first.mark.equals(mark.id())) {
      first = new Sighting(mark.id(), System.nanoTime());
      SLOTS.set(slot, first);
    }
    return first.nanos;
  }
}
