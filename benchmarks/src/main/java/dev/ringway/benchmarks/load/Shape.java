package dev.ringway.benchmarks.load;

/**
 * How requests are grouped.
 *
 * @param depth the requests that a connection sends before it waits for their replies
 */
public record Shape(int connections, int depth, int keysPerRead) {
  /** Moves many items quickly, for work that is not timed. */
  public static final Shape BULK = new Shape(8, 128, 1);
}
