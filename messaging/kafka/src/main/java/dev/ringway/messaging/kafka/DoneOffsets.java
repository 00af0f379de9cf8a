package dev.ringway.messaging.kafka;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The finished offsets of a partition: all below {@link #firstOpen}, and some runs above it. */
final class DoneOffsets {
  private static final int RADIX = Character.MAX_RADIX;

  /** Each run's start, and the offset after it. Runs never touch each other or the prefix. */
  private final NavigableMap<Long, Long> runs = new TreeMap<>();

  private long firstOpen;

  DoneOffsets(long firstOpen) {
    this.firstOpen = firstOpen;
  }

  long firstOpen() {
    return firstOpen;
  }

  boolean contains(long offset) {
    if (offset < firstOpen || runs.isEmpty()) {
      return offset < firstOpen;
    }
    Map.Entry<Long, Long> run = runs.floorEntry(offset);
    return run != null && offset < run.getValue();
  }

  void add(long offset) {
    addRange(offset, offset + 1);
  }

  /** Adds the offsets from {@code start} up to, but not including, {@code end}. */
  void addRange(long start, long end) {
    if (start >= end) {
      return;
    }
    Map.Entry<Long, Long> before = runs.floorEntry(start);
    long from = before != null && before.getValue() >= start ? before.getKey() : start;
    long to = end;
    for (var run = runs.ceilingEntry(from);
        run != null && run.getKey() <= to;
        run = runs.ceilingEntry(from)) {
      to = Math.max(to, run.getValue());
      runs.remove(run.getKey());
    }
    if (from <= firstOpen) {
      firstOpen = Math.max(firstOpen, to);
    } else {
      runs.put(from, to);
    }
  }

  /** Returns how many offsets below the end are not finished. */
  long countOpen(long end) {
    long open = Math.max(0, end - firstOpen);
    for (Map.Entry<Long, Long> run : runs.headMap(end).entrySet()) {
      open -= Math.min(run.getValue(), end) - run.getKey();
    }
    return open;
  }

  /**
   * Returns the lengths of gaps and runs in turn, counted from {@link #firstOpen}. The highest runs
   * are left out if they do not fit.
   */
  String encodeRuns(int maxLength) {
    StringBuilder text = new StringBuilder();
    long position = firstOpen;
    for (Map.Entry<Long, Long> run : runs.entrySet()) {
      int fitted = text.length();
      text.append(Long.toString(run.getKey() - position, RADIX)).append(',');
      text.append(Long.toString(run.getValue() - run.getKey(), RADIX)).append(',');
      if (text.length() > maxLength) {
        return text.substring(0, fitted);
      }
      position = run.getValue();
    }
    return text.toString();
  }

  /** Adds the runs that were encoded when the first open offset was {@code base}. */
  void addRuns(long base, String encoded) {
    String[] lengths = encoded.split(",", -1);
    long position = base;
    for (int i = 0; i + 1 < lengths.length; i += 2) {
      long start = position + Long.parseLong(lengths[i], RADIX);
      position = start + Long.parseLong(lengths[i + 1], RADIX);
      addRange(start, position);
    }
  }
}
