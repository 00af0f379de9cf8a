package dev.ringway.app.admin;

/** Who may use a path. In a process without a token, anyone on its machine may use all. */
public enum Access {
  /** Anyone: probes, and files that hold no data. */
  PUBLIC,
  /** Names and numbers. They need the token only under a host name that is not known. */
  FIGURES,
  /** Changes, keys and message bodies. They need the token. */
  PRIVATE
}
