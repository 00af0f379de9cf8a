package dev.ringway.cluster;

/**
 * How far the leader has come with the change under way.
 *
 * @param epoch the epoch in which this was published
 * @param keysExpected an estimate of all the keys to move; 0 before any is made
 * @param keysPerSecond the recent speed
 * @param obstacle why the change is not advancing, in words for the operator; empty if it is
 */
public record Progress(
    long epoch, long keysMoved, long keysExpected, long keysPerSecond, String obstacle) {
  public static final Progress NONE = new Progress(0, 0, 0, 0, "");
}
