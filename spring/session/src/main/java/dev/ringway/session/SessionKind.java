package dev.ringway.session;

/** Where sessions are kept: the values of the setting {@code store}. */
public enum SessionKind {
  /** On a ring, which all application servers share. */
  SERVER,
  /** In the client's cookie, encrypted. */
  COOKIE,
  /** In the application server that made them, to which the edge sends their clients. */
  STICKY,
  /** In every application server, on the replicated cache. */
  REPLICATED,
  /** Wherever the servlet container keeps them, as if Ringway were not there. */
  NONE
}
