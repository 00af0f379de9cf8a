package dev.ringway.store;

import static dev.ringway.store.StoreOperations.ABSENT;

import java.util.Arrays;

/** What {@link StoreOperations} must do on one thread. A key's shard is its lowest bit. */
public class StoreModel {
  private final int[] values = {1, 1, ABSENT, ABSENT};
  private final int[] versions = new int[values.length];
  private final int[] lastVersions = new int[2];

  /** A shard has room for one item. */
  public static final class Evicting extends StoreModel {
    @Override
    public int set(int key, int value) {
      if (value != ABSENT) {
        super.set(key ^ 2, ABSENT);
      }
      return super.set(key, value);
    }
  }

  public int get(int key) {
    return values[key];
  }

  public int set(int key, int value) {
    int old = values[key];
    values[key] = value;
    if (value != ABSENT) {
      versions[key] = ++lastVersions[key % 2];
    }
    return old;
  }

  public int incr(int key) {
    return values[key] == ABSENT ? ABSENT : set(key, values[key] + 1);
  }

  public int delete(int key) {
    return set(key, ABSENT);
  }

  public boolean cas(int key, int guess) {
    boolean wins = values[key] != ABSENT && versions[key] % 3 + 1 == guess;
    if (wins) {
      set(key, guess + 3);
    }
    return wins;
  }

  public String rename(int from, int to) {
    int moved = delete(from);
    return moved + " over " + set(to, moved);
  }

  public String getAll() {
    return Arrays.toString(values);
  }

  public void flush() {
    Arrays.fill(values, ABSENT);
  }
}
