package dev.ringway.writebehind;

import dev.ringway.fuzz.Check;
import dev.ringway.fuzz.Oracles;

/** The messages in a write-behind cache's queue. */
public final class CommandCheck {
  public static final Check CHECK =
      new Check(
          "queued writes",
          input -> Oracles.roundTrip(input, Command.CODEC),
          new Command.Write(Key.of(new byte[] {'k'}), 7, new byte[] {'v'}).encode(),
          new Command.Barrier(1, 2, 3).encode());

  private CommandCheck() {}
}
