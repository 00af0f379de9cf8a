package dev.ringway.client;

import java.util.List;

/**
 * The ring as this client last saw it. It asks each server at least once a second.
 *
 * @param answering the addresses of the servers in use that answer
 * @param down the addresses of those that do not, and of those that a failover has taken out
 * @param hasLease false while the client may have missed a change of the ring, and so sends nothing
 * @param epoch grows with each step of a change; 0 for a fixed list that no router coordinates
 */
public record RingHealth(
    List<String> answering, List<String> down, boolean hasLease, boolean isChanging, long epoch) {

  /** Whether every key can be cached. */
  public boolean isWhole() {
    return isUsable() && down.isEmpty();
  }

  /** Whether some keys can be cached. */
  public boolean isUsable() {
    return hasLease && !answering.isEmpty();
  }
}
