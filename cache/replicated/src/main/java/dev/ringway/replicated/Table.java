package dev.ringway.replicated;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A member's entries and their history. Keys are spread over buckets, each with a fingerprint, so
 * that members exchange only the buckets in which they differ.
 *
 * <p>Any thread may call {@link #get} and {@link #bytes}. The rest needs the replica's lock.
 */
final class Table {
  static final int BUCKETS = 1024;

  private final List<Bucket> buckets = Stream.generate(Bucket::new).limit(BUCKETS).toList();
  private History history = new History();
  private volatile long bytes;

  private static final class Bucket {
    final Map<String, Entry> entries = new ConcurrentHashMap<>();
    long fingerprint;

    /** No entry expires earlier. */
    long firstExpiry = Long.MAX_VALUE;
  }

  /** Returns the key's entry, even if it has expired. */
  @Nullable Entry get(String key) {
    return bucketOf(key).entries.get(key);
  }

  long bytes() {
    return bytes;
  }

  History history() {
    return history;
  }

  void apply(Message.Update update) {
    Stamp write = update.write();
    if (write != null) {
      history.add(write);
    }
    set(update.key(), update.entry());
  }

  boolean mayHoldExpired(long millis) {
    return buckets.stream().anyMatch(bucket -> bucket.firstExpiry <= millis);
  }

  void removeExpired(long millis) {
    for (Bucket bucket : buckets) {
      if (bucket.firstExpiry <= millis) {
        bucket.firstExpiry = Long.MAX_VALUE;
        for (Entry entry : bucket.entries.values()) {
          if (entry.isLiveAt(millis)) {
            bucket.firstExpiry = Math.min(bucket.firstExpiry, entry.expiresAt());
          } else {
            set(entry.key(), null);
          }
        }
      }
    }
  }

  List<Long> fingerprints() {
    return buckets.stream().map(bucket -> bucket.fingerprint).toList();
  }

  BitSet bucketsThatDiffer(List<Long> fingerprints) {
    BitSet differing = new BitSet(BUCKETS);
    for (int index = 0; index < BUCKETS; index++) {
      differing.set(index, buckets.get(index).fingerprint != fingerprints.get(index));
    }
    return differing;
  }

  List<Entry> entriesIn(BitSet chosen) {
    List<Entry> entries = new ArrayList<>();
    chosen.stream().forEach(index -> entries.addAll(buckets.get(index).entries.values()));
    return entries;
  }

  /** Becomes equal to another table, given all that it holds in the buckets that differ. */
  void copy(BitSet differing, List<Entry> theirs, History.Snapshot theirHistory) {
    Set<String> kept = new HashSet<>();
    for (Entry entry : theirs) {
      set(entry.key(), entry);
      kept.add(entry.key());
    }
    for (Entry entry : entriesIn(differing)) {
      if (!kept.contains(entry.key())) {
        set(entry.key(), null);
      }
    }
    history = History.of(theirHistory);
  }

  /** Takes in the writes of another table, given all that it holds in the buckets that differ. */
  void merge(BitSet differing, List<Entry> theirs, History.Snapshot theirHistory) {
    History seenByThem = History.of(theirHistory);
    Map<String, Entry> unmatched =
        theirs.stream().collect(Collectors.toMap(Entry::key, entry -> entry));
    for (Entry ours : entriesIn(differing)) {
      set(ours.key(), survivor(ours, unmatched.remove(ours.key()), seenByThem));
    }
    for (Entry entry : unmatched.values()) {
      set(entry.key(), unlessRemoved(entry, history));
    }
    history.addAll(theirHistory);
  }

  /** A removal beats every update of what it removed. Otherwise the later write wins. */
  private @Nullable Entry survivor(Entry ours, @Nullable Entry theirs, History seenByThem) {
    if (theirs == null) {
      return unlessRemoved(ours, seenByThem);
    }
    if (ours.created().isOfSameWrite(theirs.created())) {
      return later(ours, theirs).touched(Math.max(ours.touchedAt(), theirs.touchedAt()));
    }
    if (seenByThem.mayContain(ours.created())) {
      return unlessRemoved(theirs, history);
    }
    return history.mayContain(theirs.created()) ? ours : later(ours, theirs);
  }

  private static @Nullable Entry unlessRemoved(Entry entry, History ofTableWithoutIt) {
    return ofTableWithoutIt.mayContain(entry.created()) ? null : entry;
  }

  private static Entry later(Entry one, Entry other) {
    return one.updated().compareTo(other.updated()) >= 0 ? one : other;
  }

  private void set(String key, @Nullable Entry entry) {
    Bucket bucket = bucketOf(key);
    Entry old = entry == null ? bucket.entries.remove(key) : bucket.entries.put(key, entry);
    long held = bytes;
    if (old != null) {
      bucket.fingerprint -= old.fingerprint();
      held -= old.bytes();
    }
    if (entry != null) {
      bucket.fingerprint += entry.fingerprint();
      bucket.firstExpiry = Math.min(bucket.firstExpiry, entry.expiresAt());
      held += entry.bytes();
    }
    bytes = held;
  }

  /** Takes the high bits of a product, because a bucket's own map goes by the low bits. */
  private Bucket bucketOf(String key) {
    return buckets.get((key.hashCode() * 0x9e3779b9) >>> Integer.numberOfLeadingZeros(BUCKETS - 1));
  }
}
