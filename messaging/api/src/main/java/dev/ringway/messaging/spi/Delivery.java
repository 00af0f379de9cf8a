package dev.ringway.messaging.spi;

/** A message that the broker keeps until it is acknowledged. */
public interface Delivery {
  byte[] bytes();

  /**
   * Returns 1 at the first delivery, and more after each consumer that died while it had the
   * message. Too high a count only costs time: from 4 on, the engine handles such messages one by
   * one, with a durable note, to find the one that kills.
   */
  int count();

  /**
   * Has this message, and no other, removed. Any thread calls it, in order within a key. It neither
   * throws nor waits for the broker, and does nothing once the delivery is revoked.
   */
  void acknowledge();
}
