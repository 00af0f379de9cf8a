package dev.ringway.replicated;

import java.util.Comparator;

/** A write, and when it took effect by its coordinator's clock. Later ones compare as greater. */
record Stamp(long millis, long writer, long number) implements Comparable<Stamp> {
  private static final Comparator<Stamp> ORDER =
      Comparator.comparingLong(Stamp::millis)
          .thenComparingLong(Stamp::writer)
          .thenComparingLong(Stamp::number);

  static Stamp of(WriteId write, long millis) {
    return new Stamp(millis, write.writer(), write.number());
  }

  boolean isOfSameWrite(Stamp other) {
    return writer == other.writer && number == other.number;
  }

  @Override
  public int compareTo(Stamp other) {
    return ORDER.compare(this, other);
  }
}
