package dev.ringway.insight;

/** The reads of all keys, sampled or not. */
record Reads(long hits, long misses) {
  static final Reads NONE = new Reads(0, 0);

  long all() {
    return hits + misses;
  }

  Reads plus(Reads other) {
    return new Reads(hits + other.hits, misses + other.misses);
  }

  Reads since(Reads earlier) {
    return new Reads(hits - earlier.hits, misses - earlier.misses);
  }
}
