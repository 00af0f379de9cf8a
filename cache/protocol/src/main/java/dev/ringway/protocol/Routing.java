package dev.ringway.protocol;

/** Where a command must go in a ring, and how the replies of several servers become one. */
public enum Routing {
  /** About the connection, so whoever receives it answers it. */
  LOCAL,
  /** To one server, which must own all of its keys. */
  ONE_SERVER,
  /** Split by key; the values are put back in the order of the keys. */
  SPLIT_VALUES,
  /** Split by key; the counts are added. */
  SPLIT_SUM,
  /** Split by key; it succeeds if every part does. */
  SPLIT_ALL_OK,
  /** To every server; the counts are added. */
  EVERY_SUM,
  /** To every server; it succeeds if all do. */
  EVERY_ALL_OK,
  /** To every server; the lists of keys are joined. */
  EVERY_KEYS,
  /** To every server, and to those that join later. */
  EVERY_NOW_AND_LATER,
  /** To one server after another, as a cursor says. */
  EACH_IN_TURN,
  /** A node answers it, and a router refuses it. */
  NOT_ROUTED
}
