package dev.ringway.protocol;

/** The versions that Ringway reports, from which clients decide which commands they may send. */
final class Version {
  /** The memcached whose replies the tests compare with. */
  static final String MEMCACHED = "1.6.18";

  static final String REDIS = "7.0.0";

  private Version() {}
}
