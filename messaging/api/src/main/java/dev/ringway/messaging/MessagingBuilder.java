package dev.ringway.messaging;

import dev.ringway.messaging.engine.Checks;
import dev.ringway.messaging.engine.Engine;
import dev.ringway.messaging.engine.Settings;
import dev.ringway.messaging.spi.BrokerUrl;
import java.time.Duration;

/** Settings for a {@link Messaging}. */
public final class MessagingBuilder {
  public static final int DEFAULT_MAX_MESSAGE_BYTES = 1_000_000;

  private static final int LARGEST_MESSAGE = 16 << 20;

  private final BrokerUrl url;
  private Duration timeout = Duration.ofSeconds(10);
  private Duration closeTimeout = Duration.ofSeconds(30);
  private int maxMessageBytes = DEFAULT_MAX_MESSAGE_BYTES;
  private int maxPendingBytes = 32 << 20;
  private boolean blocks = true;

  MessagingBuilder(String url) {
    this.url = BrokerUrl.parse(url);
  }

  /** Sets the deadline of a send, and of any other request to the broker. The default is 10 s. */
  public MessagingBuilder timeout(Duration timeout) {
    this.timeout = Checks.positive("timeout", timeout);
    return this;
  }

  /**
   * Sets how long closing waits for running handlers before it interrupts them: 30 s by default.
   */
  public MessagingBuilder closeTimeout(Duration timeout) {
    closeTimeout = Checks.positive("closeTimeout", timeout);
    return this;
  }

  /** Limits an encoded value. The default of 1,000,000 fits every broker's own default. */
  public MessagingBuilder maxMessageBytes(int bytes) {
    maxMessageBytes = Checks.between("maxMessageBytes", bytes, 1, LARGEST_MESSAGE);
    return this;
  }

  /**
   * Limits the unconfirmed sends to each queue or topic, to 32 MiB by default. Past it, a send
   * blocks until there is room or its deadline has passed.
   */
  public MessagingBuilder maxPendingBytes(int bytes) {
    maxPendingBytes = Checks.between("maxPendingBytes", bytes, 1, Integer.MAX_VALUE);
    return this;
  }

  /** Makes a send that finds no room fail at once, as callers on an event loop need. */
  public MessagingBuilder neverBlock() {
    blocks = false;
    return this;
  }

  /** Starts an embedded broker. A remote one is contacted at the first use. */
  public Messaging build() {
    return new Engine(
        new Settings(url, timeout, closeTimeout, maxMessageBytes, maxPendingBytes, blocks));
  }
}
