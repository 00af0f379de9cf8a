package dev.ringway.app.config;

/** What a node gets when neither a flag nor a file says otherwise, spelled as a user would. */
public final class NodeDefaults {
  public static final String MEMORY = "256m";
  public static final String MAX_VALUE_SIZE = "1m";
  public static final String EVICTION = "scan_resistant";
  public static final String RESTART_GRACE = "1m";
  public static final String SNAPSHOT_MAX_AGE = "10m";

  private NodeDefaults() {}
}
