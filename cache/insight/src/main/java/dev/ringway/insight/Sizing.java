package dev.ringway.insight;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The hit rate that a pool's traffic would have at other sizes. Memory is the sum of the servers'
 * limits, and a rate is a share of 1.
 *
 * @param state {@value #READY}, or {@value #LEARNING} while there is no curve
 * @param policy the eviction that was simulated: {@code scan-resistant} or {@code lru}
 * @param hitRate measured over the last minute; null if nothing was read
 * @param memoryBytes the pool's now; null if a server has no limit or does not say
 * @param curve by rising memory, with the present size among them
 * @param bestHitRate with unlimited memory
 * @param memoryFor99Bytes null if no size reaches 99%
 * @param sampledReads how many reads the curve rests on
 * @param windowSeconds how far back those reach
 * @param notes sentences on what the curve cannot know
 */
public record Sizing(
    String state,
    String policy,
    @Nullable Double hitRate,
    @Nullable Long memoryBytes,
    List<Point> curve,
    @Nullable Double bestHitRate,
    @Nullable Long memoryFor99Bytes,
    long sampledReads,
    long windowSeconds,
    List<String> notes) {
  public static final String READY = "ready";
  public static final String LEARNING = "learning";

  public record Point(long memoryBytes, double hitRate) {}

  /** Returns it with this note before the others. */
  public Sizing withNote(String note) {
    return with(hitRate, Stream.concat(Stream.of(note), notes.stream()).toList());
  }

  Sizing withHitRate(@Nullable Double now) {
    return with(now, notes);
  }

  private Sizing with(@Nullable Double now, List<String> allNotes) {
    return new Sizing(
        state,
        policy,
        now,
        memoryBytes,
        curve,
        bestHitRate,
        memoryFor99Bytes,
        sampledReads,
        windowSeconds,
        allNotes);
  }
}
