package dev.ringway.protocol;

/**
 * The keys that a Ringway node never evicts. The mark is part of the key, so it stays with an item
 * that moves to another node.
 */
public final class Pinned {
  public static final String PREFIX = "rw-pinned/";

  public static final String FULL =
      "the node's memory for pinned keys, such as sessions, is full; add memory or nodes";

  private Pinned() {}
}
