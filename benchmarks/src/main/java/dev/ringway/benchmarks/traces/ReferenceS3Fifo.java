package dev.ringway.benchmarks.traces;

import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.Queue;
import java.util.Set;
import java.util.function.IntPredicate;

/** S3-FIFO with a 10% small queue, promotion after one hit, and an exact ghost queue. */
final class ReferenceS3Fifo implements IntPredicate {
  private static final int MOST_USES = 3;

  private final int capacity;
  private final int smallCapacity;
  private final Queue<Integer> small = new ArrayDeque<>();
  private final Queue<Integer> main = new ArrayDeque<>();
  private final Set<Integer> ghosts = new LinkedHashSet<>();
  private final boolean[] cached;
  private final int[] uses;

  ReferenceS3Fifo(int capacity, int distinctKeys) {
    this.capacity = capacity;
    smallCapacity = Math.max(1, capacity / 10);
    cached = new boolean[distinctKeys];
    uses = new int[distinctKeys];
  }

  @Override
  public boolean test(int key) {
    if (cached[key]) {
      uses[key] = Math.min(MOST_USES, uses[key] + 1);
      return true;
    }
    Queue<Integer> target = ghosts.remove(key) ? main : small;
    while (small.size() + main.size() >= capacity) {
      if (small.size() >= smallCapacity) {
        judgeOldestSmall();
      } else {
        judgeOldestMain();
      }
    }
    target.add(key);
    cached[key] = true;
    return false;
  }

  private void judgeOldestSmall() {
    int key = small.remove();
    if (uses[key] > 0) {
      uses[key] = 0;
      main.add(key);
      return;
    }
    cached[key] = false;
    ghosts.add(key);
    if (ghosts.size() > capacity - smallCapacity) {
      ghosts.remove(ghosts.iterator().next());
    }
  }

  private void judgeOldestMain() {
    int key = main.remove();
    if (uses[key] > 0) {
      uses[key]--;
      main.add(key);
    } else {
      cached[key] = false;
    }
  }
}
