package dev.ringway.ring.change.simulation;

/** An answer, with null for a miss, or the news that none will come. */
record Reply<T>(boolean ok, T value) {
  static <T> Reply<T> of(T value) {
    return new Reply<>(true, value);
  }

  static <T> Reply<T> failed() {
    return new Reply<>(false, null);
  }
}
