package dev.ringway.store;

/** The key that a cursor is on. The bytes belong to the caller. */
final class Key {
  byte[] bytes = {};
  int offset;
  int length;
  long hash;
  int database;

  /** The {@link Kind} of the item that is about to be written. */
  int kind;

  void set(byte[] bytes, int offset, int length, long hash) {
    if (this.bytes != bytes) { // Mostly the same array, and a store would pay the GC's barrier.
      this.bytes = bytes;
    }
    this.offset = offset;
    this.length = length;
    this.hash = hash;
  }
}
