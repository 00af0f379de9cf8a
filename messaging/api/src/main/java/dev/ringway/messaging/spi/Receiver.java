package dev.ringway.messaging.spi;

import java.time.Duration;
import java.util.List;

/**
 * One consumer's share of a source. A single thread polls and closes it.
 *
 * <p>The messages of a key come in order. While it holds one unacknowledged, no other receiver gets
 * any of that key. It must go on delivering however many are unacknowledged, and should take little
 * more from the broker than it is asked for, so that other consumers get their share.
 */
public interface Receiver extends AutoCloseable {
  /**
   * Returns up to {@code max} messages, waiting only for the first. While the engine has no room it
   * calls with a {@code max} and {@code wait} of zero, several times a second.
   *
   * <p>If it throws, the engine drops all deliveries, closes the receiver and opens another.
   */
  List<Delivery> poll(int max, Duration wait);

  /** Completes the acknowledgements made so far, and gives all other messages back. */
  @Override
  void close();
}
