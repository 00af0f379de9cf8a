package dev.ringway.app.input;

/** The ways in which a command fails, which scripts can tell apart. */
public enum Failure {
  /** Anything else, such as a port that is taken. */
  FAILED(1),
  /** A command, flag or argument is unknown, missing or malformed. */
  MISUSE(2),
  /** A file or a setting is wrong. Trying again will not help. */
  CONFIGURATION(3),
  /** The admin API, the broker or ZooKeeper does not answer. */
  UNREACHABLE(4),
  /** It answered, and said no. */
  REFUSED(5),
  /** A change began, and ended otherwise than ordered. */
  ABORTED(6),
  /** The command stopped waiting, and does not know how its order ends. */
  TIMED_OUT(7);

  private final int exitCode;

  Failure(int exitCode) {
    this.exitCode = exitCode;
  }

  public int exitCode() {
    return exitCode;
  }
}
