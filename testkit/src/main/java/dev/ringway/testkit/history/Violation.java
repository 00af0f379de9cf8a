package dev.ringway.testkit.history;

/** An operation that broke a promise, and the evidence in words. */
public record Violation(Kind kind, Operation operation, String evidence) {
  public enum Kind {
    /** It saw a value, or a key, that had been replaced or deleted before it began. */
    OLD_VALUE,
    /** It saw a value that nobody stored under its key, or got the reply to another request. */
    FOREIGN_VALUE,
    /** It missed a key that no delete had removed. Each such miss counts. */
    LOST_KEY,
    WRONG_FLAGS,
    WRONG_EXPIRY,
    /** An {@code add} won, although the key was there or another {@code add} had won. */
    WRONG_ADD,
    /** A {@code cas} won, although the value that it expected had been replaced. */
    WRONG_CAS,
    /** A counter was outside the bounds that its increments allow, or gave a number twice. */
    WRONG_COUNT,
    FAILED_REQUEST
  }

  @Override
  public String toString() {
    return operation + "\n      " + evidence;
  }
}
