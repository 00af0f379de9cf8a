package dev.ringway.edge.cache;

import java.util.Locale;

/** Each way in which a fetch ends. */
enum Outcome {
  /** The whole response is in the store. */
  STORED,

  /** The origin confirmed the stored response. */
  REVALIDATED,

  /** The origin answered 304, but about another version, or the stored body was evicted. */
  NOTHING_TO_CONFIRM,

  /** The response is for its own request only. */
  NOT_STORABLE,

  /** The body is longer than the largest object. */
  TOO_LARGE,

  /** Other fetches hold all the memory that fetches may have. */
  NO_ROOM,

  /** A purge came after the fetch began. */
  PURGED,

  /** The origin answered 500, 502, 503 or 504, and that was not stored. */
  ORIGIN_ERROR,

  /** No head came. */
  UNREACHABLE,

  /** The body broke off. */
  CUT_OFF,

  /** Nobody wanted the rest. */
  ABANDONED;

  private final String token = name().toLowerCase(Locale.ROOT).replace('_', '-');

  /** As {@code Cache-Status} has it. */
  String token() {
    return token;
  }
}
