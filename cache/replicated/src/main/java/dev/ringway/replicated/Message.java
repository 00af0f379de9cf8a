package dev.ringway.replicated;

import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the members of a view and its coordinator say to each other. Messages between two members
 * arrive in order, and count only in the view in which they were sent.
 *
 * <pre>
 * member                            coordinator
 *   Summary           ->                             when the view begins
 *   Chunk ...         ->    <-  Fetch, Next ...      it merges the member's table into its own
 *   Next ...          ->    <-  Copy, Chunk ...      the member copies the result
 *                           <-  Start                when all members have
 *   Write             ->    <-  Update               to all members
 *   Ack               ->    <-  Answer               when all members have acknowledged
 * </pre>
 */
sealed interface Message {
  record Summary(String address, long maxBytes, History.Snapshot history, List<Long> fingerprints)
      implements Message {}

  record Fetch(BitSet buckets) implements Message {}

  record Copy(BitSet buckets, History.Snapshot history) implements Message {}

  record Chunk(List<Entry> entries, boolean isLast) implements Message {}

  /** Confirms a chunk, so that no more than one is under way. */
  record Next() implements Message {}

  record Start(List<String> addresses) implements Message {}

  record Write(WriteId id, Change change) implements Message {}

  /**
   * Sets the key's entry, or removes it.
   *
   * @param write null if no reader can tell that it happened, so that it may be tried again
   */
  record Update(@Nullable Stamp write, String key, @Nullable Entry entry) implements Message {}

  /** Counts the updates that the member has applied in this view. */
  record Ack(long updates) implements Message {}

  record Answer(WriteId id, Outcome outcome) implements Message {}

  /** Removes the entries that had expired by this time. */
  record Sweep(long millis) implements Message {}
}
