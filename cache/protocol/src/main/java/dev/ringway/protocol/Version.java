package dev.ringway.protocol;

/** The versions that Ringway reports, from which clients decide which commands they may send. */
final class Version {
  /** The last memcached line without meta commands. */
  static final String MEMCACHED = "1.5.22";

  static final String REDIS = "7.0.0";

  private Version() {}
}
