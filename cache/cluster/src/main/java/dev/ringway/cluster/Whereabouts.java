package dev.ringway.cluster;

import java.lang.management.ManagementFactory;

/**
 * Where a party runs.
 *
 * @param machine its host name
 * @param handoverIsLoopback whether only its own machine could reach it if it became the leader
 */
public record Whereabouts(String machine, boolean handoverIsLoopback) {
  public static Whereabouts here(boolean handoverIsLoopback) {
    String pidAtHost = ManagementFactory.getRuntimeMXBean().getName();
    return new Whereabouts(pidAtHost.substring(pidAtHost.indexOf('@') + 1), handoverIsLoopback);
  }

  /** Whether each of the two could reach the other's handover. */
  public boolean canWorkWith(Whereabouts other) {
    return machine.equals(other.machine) || !(handoverIsLoopback || other.handoverIsLoopback);
  }
}
