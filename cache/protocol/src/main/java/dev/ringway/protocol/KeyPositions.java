package dev.ringway.protocol;

/** Which arguments of a RESP command are keys. */
enum KeyPositions {
  NONE,
  FIRST,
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
  /** A key, and perhaps a destination after the word STORE or STOREDIST. */
  FIRST_AND_STORE
}
