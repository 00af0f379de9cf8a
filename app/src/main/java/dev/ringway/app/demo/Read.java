package dev.ringway.app.demo;

import java.time.Instant;
import java.util.List;

/**
 * One request for a feed, and what its answer showed.
 *
 * @param loadedAt when the application read that feed from the database
 * @param isMiss whether no earlier answer came from that same read of the database
 */
record Read(int user, Instant sentAt, Instant loadedAt, boolean isMiss) {
  static double hitRate(List<Read> reads) {
    return (double) reads.stream().filter(read -> !read.isMiss).count() / reads.size();
  }
}
