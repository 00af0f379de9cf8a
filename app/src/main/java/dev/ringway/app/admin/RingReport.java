package dev.ringway.app.admin;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The answer to {@code GET /ring}.
 *
 * @param ring a digest of the servers and the placement, as they are until a change has ended
 * @param goal that digest as it will be afterwards
 * @param coordinated whether this router has a ZooKeeper at all
 * @param rate the most keys to move in a second, or 0 for no limit
 */
public record RingReport(
    String pool,
    String cluster,
    String data,
    long epoch,
    @Nullable String leader,
    boolean leadsHere,
    boolean coordinated,
    boolean coordinatorAnswers,
    int parties,
    String ring,
    String goal,
    Order.Rule placement,
    @Nullable String step,
    boolean aborted,
    long keysMoved,
    long keysExpected,
    long keysPerSecond,
    long rate,
    String obstacle,
    List<Member> servers) {

  /** A server. Shares are parts of 1; with no change under way, before and after are equal. */
  public record Member(
      String address,
      @Nullable String name,
      int weight,
      int weightAfter,
      double share,
      double shareAfter,
      String health,
      String role) {
    public String label() {
      return name != null ? name : address;
    }
  }
}
