package dev.ringway.pool;

import dev.ringway.ring.change.Cluster;
import java.util.regex.Pattern;

/** What Ringway's connections are called at a RESP server, so that a leader can end old ones. */
public enum ConnectionNames {
  /** The number is the epoch that the connection has announced. */
  PARTY("ringway:"),
  /** The number is a rank, which grows from one leader to the next and with each connection. */
  HANDOVER("ringway-handover:");

  private static final Pattern NUMBER = Pattern.compile("[0-9]{1,18}");

  private final String prefix;

  ConnectionNames(String prefix) {
    this.prefix = prefix;
  }

  public String of(Cluster cluster, long number) {
    return prefix + cluster.id() + ":" + number;
  }

  /** Whether the name is one of this kind and cluster, with a lower number. */
  public boolean isBefore(String name, Cluster cluster, long number) {
    String start = prefix + cluster.id() + ":";
    String rest = name.startsWith(start) ? name.substring(start.length()) : "";
    return NUMBER.matcher(rest).matches() && Long.parseLong(rest) < number;
  }
}
