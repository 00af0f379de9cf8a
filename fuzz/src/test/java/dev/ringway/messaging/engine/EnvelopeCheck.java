package dev.ringway.messaging.engine;

import dev.ringway.fuzz.Check;
import dev.ringway.fuzz.Oracles;
import dev.ringway.messaging.spi.Destination;

/** Messages and dead letters, as a broker stores them. */
public final class EnvelopeCheck {
  private static final byte[] MESSAGE =
      new Envelope(
              "id",
              "key",
              1,
              new Envelope.ResultAddress(Destination.queue("q"), "k"),
              new byte[] {'v'})
          .encode();

  public static final Check CHECK =
      new Check(
          "messages",
          EnvelopeCheck::verify,
          MESSAGE,
          new StoredLetter(1, 2, 3, "cause", "trace", MESSAGE).encode());

  private EnvelopeCheck() {}

  private static void verify(byte[] input) {
    Oracles.roundTrip(input, Envelope::decode, Envelope::encode);
    Oracles.roundTrip(input, StoredLetter::decode, StoredLetter::encode);
    Oracles.require(
        StoredLetter.decode(input).shown().id() != null, "any dead letter can be shown");
  }
}
