package dev.ringway.protocol;

/**
 * The time after which the requests on one connection must not run, since their sender has given up
 * on them. It is stated on the receiver's own clock, which each {@code deadline} command returns.
 */
public final class Deadline {
  /** What a request that came too late is told. */
  public static final String PASSED = "the request arrived after its deadline and did not run";

  private static final long NONE = 0;
  private static final long ORIGIN_NANOS = System.nanoTime();

  private long millis = NONE;

  Deadline() {}

  /** Writes the command that sets the deadline of the requests after it; 0 stands for none. */
  public static void write(Protocol protocol, long millis, Output out) {
    if (protocol == Protocol.RESP) {
      Resp.command(out, "DEADLINE", Long.toString(millis));
    } else {
      out.writeLine("deadline " + millis);
    }
  }

  public boolean isSet() {
    return millis != NONE;
  }

  public boolean hasPassed() {
    return millis != NONE && now() >= millis;
  }

  /** Returns {@link Long#MAX_VALUE} if there is no deadline. */
  public long millisLeft() {
    return millis == NONE ? Long.MAX_VALUE : millis - now();
  }

  /** Returns the time now. */
  long set(long newMillis) {
    millis = newMillis;
    return now();
  }

  private static long now() {
    return (System.nanoTime() - ORIGIN_NANOS) / 1_000_000;
  }
}
