package dev.ringway.app.admin;

/**
 * Who may use a path. Without a token, a process asks only for a pool's password, if that has one.
 */
public enum Access {
  /** Anyone: probes, and files that hold no data. */
  PUBLIC,
  /** Names and numbers. They need the token only under a host name that is not known. */
  FIGURES,
  /** Changes, keys and message bodies. They need the token. */
  PRIVATE
}
