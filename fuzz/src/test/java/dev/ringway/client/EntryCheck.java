package dev.ringway.client;

import static dev.ringway.fuzz.Oracles.requireSame;

import dev.ringway.fuzz.Check;

/** Any bytes are an entry, and it is written as those very bytes, which a swap relies on. */
public final class EntryCheck {
  public static final Check CHECK =
      new Check(
          "cache entries",
          input -> requireSame(input, write(Entry.parse(input, 0, input.length)), "its bytes"),
          write(new Entry(Entry.Kind.VALUE, 3, 4, 5, 6, 7, 8, new byte[] {'v'})),
          write(Entry.EMPTY));

  private EntryCheck() {}

  private static byte[] write(Entry entry) {
    byte[] bytes = new byte[entry.length()];
    entry.writeInto(bytes, 0);
    return bytes;
  }
}
