package dev.ringway.insight;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The largest values of this period and of the one before. Safe to share between threads. */
public final class LargeKeys {
  private static final int PERIOD_SECONDS = 5 * 60;

  private record Entry(SampledKey key, int bytes) {}

  private static final Comparator<Entry> LARGEST_FIRST =
      Comparator.comparingInt(Entry::bytes).reversed();

  private List<Entry> current = new ArrayList<>();
  private List<Entry> previous = List.of();
  private int period;
  private volatile int smallest = -1;

  LargeKeys() {}

  /** Whether a value of this size would be listed. Takes no lock. */
  public boolean wants(int bytes) {
    return bytes > smallest;
  }

  public synchronized void add(SampledKey key, int bytes) {
    current.removeIf(entry -> entry.key.hash() == key.hash());
    current.add(new Entry(key, bytes));
    current.sort(LARGEST_FIRST);
    if (current.size() > KeyReport.MOST_KEYS) {
      current.remove(KeyReport.MOST_KEYS);
    }
    smallest = current.size() < KeyReport.MOST_KEYS ? -1 : current.get(current.size() - 1).bytes;
  }

  synchronized void tick(int now) {
    if (now / PERIOD_SECONDS != period) {
      period = now / PERIOD_SECONDS;
      previous = current;
      current = new ArrayList<>();
      smallest = -1;
    }
  }

  List<KeyReport.Large> report() {
    List<Entry> newestFirst;
    synchronized (this) {
      newestFirst = Stream.concat(current.stream(), previous.stream()).toList();
    }
    Set<Integer> listed = new HashSet<>();
    return newestFirst.stream()
        .filter(entry -> listed.add(entry.key.hash()))
        .sorted(LARGEST_FIRST)
        .limit(KeyReport.MOST_KEYS)
        .map(entry -> new KeyReport.Large(KeyText.of(entry.key), entry.bytes, entry.key.server()))
        .toList();
  }
}
