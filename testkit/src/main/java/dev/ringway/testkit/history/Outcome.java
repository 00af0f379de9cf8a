package dev.ringway.testkit.history;

import org.jspecify.annotations.Nullable;

/** How a request ended. */
public sealed interface Outcome {
  /** The write was stored, or the delete found its key. */
  record Done() implements Outcome {}

  /** The key was not there. */
  record Absent() implements Outcome {}

  /** An {@code add} found the key, or a {@code cas} met a conflict. */
  record Refused() implements Outcome {}

  /** A hit. RESP shows no flags. */
  record Found(String value, @Nullable Long flags) implements Outcome {}

  /** A counter's new value, or the seconds that a key has left. */
  record Counted(long number) implements Outcome {}

  /** An error or no reply: the request may take effect at any later time, once, or never. */
  record Failed(String reason) implements Outcome {}

  /** A reply that does not fit the request. Its effect is as unknown as a failure's. */
  record Unfitting(String reply) implements Outcome {}
}
