package dev.ringway.l4;

import java.util.Locale;

/** How a packet gets from the balancer to its backend. */
public enum Mode {
  /** Both its IP addresses are rewritten, so replies return through the balancer. */
  NAT,
  /** Only its MAC addresses are rewritten, and the backend answers the client itself. */
  DIRECT;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
