package dev.ringway.protocol;

/** Which arguments of a RESP command are keys. */
enum KeyPositions {
  NONE,
  FIRST,
  /** A subcommand, then a key unless nothing follows. */
  SECOND,
  FIRST_TWO,
  ALL,
  ALL_BUT_FIRST,
  /** Each key is followed by its value. */
  PAIRS,
  /** A count, then that many keys. */
  COUNTED,
  /** A script, a count, then that many keys. */
  SCRIPT,
  /** A destination, a count, then that many keys. */
  DESTINATION_COUNTED,
  /** A count, then that many keys, each followed by its value. */
  COUNTED_PAIRS,
  /** Options, the word STREAMS, the keys, and an id for each. */
  STREAMS,
  /** A key, and perhaps a destination after the word STORE or STOREDIST. */
  FIRST_AND_STORE
}
