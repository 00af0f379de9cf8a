package dev.ringway.messaging.spi;

import java.time.Duration;

/**
 * Opens the brokers of one URL scheme. {@link java.util.ServiceLoader} finds it, so it must load
 * without the broker's client.
 */
public interface BrokerProvider {
  String scheme();

  /** Returns the client's {@code GROUP:ARTIFACT}, which is named if {@link #open} lacks a class. */
  String dependency();

  /**
   * Checks the URL and loads the client, without waiting for a remote broker.
   *
   * @param timeout for each blocking call, and the time from a send to its deadline
   */
  Broker open(BrokerUrl url, Duration timeout);
}
