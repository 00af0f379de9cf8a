package dev.ringway.cluster;

import static dev.ringway.fuzz.Oracles.roundTrip;

import dev.ringway.fuzz.Check;

/** What parties and leaders say of themselves in ZooKeeper. */
public final class SmallFormatCheck {
  public static final Check CHECK = new Check("parties and progress", SmallFormatCheck::verify);

  private SmallFormatCheck() {}

  private static void verify(byte[] input) {
    roundTrip(input, bytes -> SmallFormat.entry(bytes).orElse(null), SmallFormat::write);
    roundTrip(input, bytes -> SmallFormat.progress(bytes).orElse(null), SmallFormat::write);
  }
}
