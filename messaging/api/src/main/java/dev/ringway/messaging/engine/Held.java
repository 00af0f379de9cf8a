package dev.ringway.messaging.engine;

import dev.ringway.messaging.spi.Delivery;
import dev.ringway.messaging.spi.Destination;
import org.jspecify.annotations.Nullable;

/** A delivery that a consumer has not finished. Its schedule's lock or its worker guards it. */
final class Held {
  /** The broker's client, the delivery and the envelope each have the bytes. */
  private static final long COPIES = 3;

  private static final int OVERHEAD_BYTES = 1024;

  final Delivery delivery;

  /** The encoded envelope. */
  final byte[] message;

  final Envelope envelope;

  /** Why the bytes are no envelope. */
  final @Nullable IllegalArgumentException unreadable;

  int failures;

  /** Whether it must not share a batch. */
  boolean alone;

  /** Whether it may be what killed earlier consumers. */
  boolean suspect;

  /** The size of its dead letter and result, which stay in memory until the broker has them. */
  long outcomeBytes;

  volatile boolean revoked;

  private Held(
      Delivery delivery,
      byte[] message,
      Envelope envelope,
      @Nullable IllegalArgumentException unreadable) {
    this.delivery = delivery;
    this.message = message;
    this.envelope = envelope;
    this.unreadable = unreadable;
    suspect = delivery.count() >= CrashNotes.SUSPECT_DELIVERIES;
    alone = suspect;
  }

  /** Returns null if it is a replay for another subscription. */
  static @Nullable Held of(Delivery delivery, Destination source) {
    byte[] message = delivery.bytes();
    try {
      if (Frame.REPLAY.starts(message)) {
        Replay replay = Replay.decode(message);
        if (!source.subscription().isEmpty()
            && !replay.subscription().equals(source.subscription())) {
          return null;
        }
        message = replay.message();
      }
      return new Held(delivery, message, Envelope.decode(message), null);
    } catch (IllegalArgumentException unreadable) {
      return new Held(delivery, message, Envelope.around(message), unreadable);
    }
  }

  long size() {
    return COPIES * message.length + OVERHEAD_BYTES;
  }
}
