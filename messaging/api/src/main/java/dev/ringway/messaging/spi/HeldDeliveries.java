package dev.ringway.messaging.spi;

import java.time.Duration;
import java.util.function.Predicate;

/** The deliveries that the engine has from a receiver, which calls this from its {@code poll}. */
public interface HeldDeliveries {
  /**
   * Gives deliveries up in good order: starts no more of them, waits until the running ones are
   * acknowledged or have failed, and drops the rest.
   *
   * @return false, with nothing dropped, if a handler outlasts the patience
   */
  boolean release(Predicate<Delivery> which, Duration patience);

  /** Drops deliveries at once. A running handler goes on, and its key waits for it here. */
  void revoke(Predicate<Delivery> which);
}
