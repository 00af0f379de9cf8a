package dev.ringway.insight;

import com.dynatrace.hash4j.distinctcount.UltraLogLog;
import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import java.util.Arrays;
import java.util.Collection;

/** A stretch of the log, of a minute at most. Immutable. */
final class Block {
  private static final Hasher64 HASHER = Hashing.komihash5_0();

  /** Counts keys to within about 5%, in 256 bytes. */
  private static final int PRECISION = 8;

  final int startSecond;

  /** It has one key in two to this power. */
  final int level;

  final Reads reads;

  /** A key's id and an {@link Event}, in turn. */
  private final long[] entries;

  private final UltraLogLog keys = UltraLogLog.create(PRECISION);

  Block(int startSecond, int level, Reads reads, long[] entries) {
    this.startSecond = startSecond;
    this.level = level;
    this.reads = reads;
    this.entries = entries;
    for (int i = 0; i < size(); i++) {
      keys.add(HASHER.hashLongLongToLong(id(i), 0));
    }
  }

  /** A key is in the sample if its id is below this. So each sample lies within those before. */
  static long boundOf(int level) {
    return Long.MAX_VALUE >>> level;
  }

  static double keysIn(Collection<Block> blocks) {
    UltraLogLog all = UltraLogLog.create(PRECISION);
    blocks.forEach(block -> all.add(block.keys));
    return all.getDistinctCountEstimate();
  }

  static Reads readsIn(Collection<Block> blocks) {
    return blocks.stream().map(block -> block.reads).reduce(Reads.NONE, Reads::plus);
  }

  int size() {
    return entries.length / 2;
  }

  long id(int index) {
    return entries[2 * index];
  }

  long event(int index) {
    return entries[2 * index + 1];
  }

  Block thinnedTo(int sparser) {
    if (sparser == level) {
      return this;
    }
    long[] kept = new long[entries.length];
    int length = 0;
    for (int i = 0; i < size(); i++) {
      kept[length] = id(i);
      kept[length + 1] = event(i);
      length += id(i) < boundOf(sparser) ? 2 : 0;
    }
    return new Block(startSecond, sparser, reads, Arrays.copyOf(kept, length));
  }
}
