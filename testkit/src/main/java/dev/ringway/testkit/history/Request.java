package dev.ringway.testkit.history;

/** What a client asked of one key. No two writes of a key may have the same value. */
public sealed interface Request {
  record Get() implements Request {}

  record Delete() implements Request {}

  /** Adds one to a counter, which a single write has set to 0. */
  record Increment() implements Request {}

  /** Asks for the seconds that the key has left, of which 0 means for ever. */
  record Expiry() implements Request {}

  /** A request that stores an item. */
  sealed interface Write extends Request {
    Item item();
  }

  record Set(Item item) implements Write {}

  record Add(Item item) implements Write {}

  /** Stores the item if the key has not been written since the client read {@code expected}. */
  record Cas(Item item, String expected) implements Write {}

  /** A value with its flags and its seconds to live, of which 0 means for ever. */
  record Item(String value, long flags, long seconds) {}
}
