package dev.ringway.insight;

import dev.ringway.store.EvictionModel;
import java.util.List;

/**
 * A log made ready to be played at any size. Its older part only warms the caches, and the reads of
 * the newer part are counted.
 */
final class Replay {
  // The counted part is the last minutes, or longer if that is needed for so many events.
  private static final int RECENT_SECONDS = 10 * 60;
  private static final int LEAST_COUNTED_EVENTS = 50_000;

  /** With no more unseen keys among the reads, the cache was empty when the log began. */
  private static final double UNSEEN_IF_COLD = 0.005;

  private final PoolMemory pool;
  private final int level;
  private final Script script;
  private final int keys;
  private final double meanItemBytes;
  private final int firstCounted;
  private final Counted counted;
  private final long leastMisses;
  private final long peakBytes;
  private long stepsPlayed;

  /**
   * The counted part.
   *
   * @param reads of all keys, while the other counts are of the sample
   * @param misses those of the real cache
   * @param unseen hits on keys that the log had not seen before
   */
  record Counted(int seconds, Reads reads, int sampledReads, int misses, int unseen) {}

  Replay(AccessLog.Snapshot log, PoolMemory pool) {
    this.pool = pool;
    level = log.level();
    List<Block> blocks = log.blocks().stream().map(block -> block.thinnedTo(level)).toList();
    ScriptWriter writer = new ScriptWriter(pool.software(), eventsIn(blocks));
    script = writer.script();
    int[] firstSteps = new int[blocks.size()];
    for (int i = 0; i < blocks.size(); i++) {
      firstSteps[i] = script.size();
      writer.add(blocks.get(i));
    }
    keys = writer.keys();
    meanItemBytes = writer.meanItemBytes();

    Counted all = count(blocks, 0, log.second());
    boolean beganCold = !log.hasForgotten() && all.unseen <= UNSEEN_IF_COLD * all.sampledReads;
    int first = firstCountedOf(blocks, beganCold ? 1 : 0.5);
    firstCounted = firstSteps[first];
    counted = count(blocks.subList(first, blocks.size()), firstCounted, log.second());

    Miniature unlimited = miniatureOf(Long.MAX_VALUE);
    leastMisses = unlimited.play(script, firstCounted);
    peakBytes = unlimited.peakBytes();
  }

  private static int eventsIn(List<Block> blocks) {
    return blocks.stream().mapToInt(Block::size).sum();
  }

  private static int firstCountedOf(List<Block> blocks, double mostOfEvents) {
    double most = mostOfEvents * eventsIn(blocks);
    int first = blocks.size() - 1;
    int since = blocks.get(first).startSecond - RECENT_SECONDS;
    for (int events = blocks.get(first).size(); first > 0; first--) {
      Block earlier = blocks.get(first - 1);
      boolean isWanted = earlier.startSecond >= since || events < LEAST_COUNTED_EVENTS;
      if (!isWanted || (events > 0 && events + earlier.size() > most)) {
        break;
      }
      events += earlier.size();
    }
    return first;
  }

  private Counted count(List<Block> blocks, int firstStep, int now) {
    int hits = 0;
    int misses = 0;
    int unseen = 0;
    for (int step = firstStep; step < script.size(); step++) {
      switch (script.action(step)) {
        case READ -> misses++;
        case READ_OR_LOAD -> hits++;
        case READ_UNSEEN -> unseen++;
        default -> {}
      }
    }
    Reads reads = Block.readsIn(blocks);
    return new Counted(
        now - blocks.get(0).startSecond, reads, hits + misses + unseen, misses, unseen);
  }

  Counted counted() {
    return counted;
  }

  /** A measure of the work done so far. */
  long stepsPlayed() {
    return stepsPlayed;
  }

  double hitRateAt(long memoryBytes) {
    long limit = Math.max(0, memoryBytes - bytesWhenEmpty()) >> level;
    long misses = limit >= peakBytes ? leastMisses : miniatureOf(limit).play(script, firstCounted);
    double unseenMisses = counted.unseen * (1 - shareOfUnseenKept(memoryBytes));
    return 1 - shareOfReads(Math.max(0, corrected(misses + unseenMisses)));
  }

  /**
   * The real cache shows by how many misses the sample is off. A smaller cache has those misses
   * too, and a larger one a part of them.
   */
  private double corrected(double misses) {
    double lacking = Math.scalb((double) counted.reads.misses(), -level) - counted.misses;
    return misses + lacking * (misses >= counted.misses ? 1 : misses / counted.misses);
  }

  /**
   * Scales a count of the sample up, and sets it against the reads of all keys. A hot key in the
   * sample, or the lack of one, changes its hits greatly and its misses hardly at all.
   */
  double shareOfReads(double sampled) {
    return Math.min(1, Math.scalb(sampled, level) / Math.max(1, counted.reads.all()));
  }

  /** Unseen keys are older than all that were seen, yet within what the servers hold. */
  private double shareOfUnseenKept(long memoryBytes) {
    long seen = bytesOfAllSeen();
    if (memoryBytes >= (pool.usedBytes() > 0 ? pool.usedBytes() : seen)) {
      return 1;
    }
    return memoryBytes <= seen ? 0 : (double) (memoryBytes - seen) / (pool.usedBytes() - seen);
  }

  /** The memory beyond which the hit rate stays the same. */
  long mostUsefulBytes() {
    return Math.max(bytesOfAllSeen(), counted.unseen > 0 ? pool.usedBytes() : 0);
  }

  /** The memory that a miniature of so many items stands for. A whole log is exact at any size. */
  long resolutionFor(int items) {
    return level == 0 ? 0 : bytesWhenEmpty() + ((long) (items * meanItemBytes) << level);
  }

  private long bytesOfAllSeen() {
    return bytesWhenEmpty() + (peakBytes << level);
  }

  private long bytesWhenEmpty() {
    return (long) pool.servers() * pool.software().bytesWhenEmpty();
  }

  private Miniature miniatureOf(long limitBytes) {
    stepsPlayed += script.size();
    return new Miniature(new EvictionModel(pool.eviction(), limitBytes, keys, meanItemBytes), keys);
  }
}
