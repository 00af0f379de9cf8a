package dev.ringway.ring;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Servers, and the keys that each owns. Immutable and safe to share between threads. */
public final class Ring {
  /** The most servers that a ring can have. */
  public static final int MAX_SERVERS = 4096;

  private final List<Server> servers;
  private final Placement placement;
  private final KeyHash hash;
  private final boolean isShortHash;
  private final Layout layout;
  private final boolean hasTag;
  private final byte tagOpen;
  private final byte tagClose;

  private Ring(Placement placement, List<Server> servers) {
    this.servers = servers;
    this.placement = placement;
    hash = placement.hash();
    isShortHash = hash == KeyHash.CRC16 || hash == KeyHash.CRC32;
    layout = Layout.of(placement, servers);
    String tag = placement.hashTag();
    hasTag = tag != null;
    tagOpen = tag != null ? (byte) tag.charAt(0) : 0;
    tagClose = tag != null ? (byte) tag.charAt(1) : 0;
  }

  /**
   * Builds the ring.
   *
   * @throws IllegalArgumentException with a message for the user, if the servers cannot form one
   */
  public static Ring of(Placement placement, List<Server> servers) {
    if (servers.isEmpty() || servers.size() > MAX_SERVERS) {
      throw new IllegalArgumentException(
          "there are %d servers; list 1 to %d".formatted(servers.size(), MAX_SERVERS));
    }
    Set<String> labels = new HashSet<>();
    for (Server server : servers) {
      if (!labels.add(server.label())) {
        throw new IllegalArgumentException(
            "the server %s is listed twice; remove or rename one".formatted(server.label()));
      }
    }
    return new Ring(placement, List.copyOf(servers));
  }

  /** Returns the servers, in the order given. */
  public List<Server> servers() {
    return servers;
  }

  public Placement placement() {
    return placement;
  }

  /** Returns the index in {@link #servers} of the key's owner. Allocates nothing. */
  public int ownerOf(byte[] key, int offset, int length) {
    return ownerOf(hashOf(key, offset, length, /* tellsKeysApart= */ false));
  }

  /** Returns the owner of the key with this {@link #fingerprintOf fingerprint}. */
  public int ownerOf(long fingerprint) {
    return layout.ownerOf((int) fingerprint);
  }

  /**
   * Returns bits that place the key and also tell it from others. They cost a second hash only if
   * the first is short, or covers no more than a tag.
   */
  public long fingerprintOf(byte[] key, int offset, int length) {
    return hashOf(key, offset, length, /* tellsKeysApart= */ true);
  }

  private long hashOf(byte[] key, int offset, int length, boolean tellsKeysApart) {
    int start = offset;
    int end = offset + length;
    if (hasTag) {
      int tagStart = Bytes.indexOf(key, start, end, tagOpen) + 1;
      int tagEnd = Bytes.indexOf(key, tagStart, end, tagClose);
      if (tagStart < tagEnd && tagEnd < end) {
        start = tagStart;
        end = tagEnd;
      }
    }
    // twemproxy gives the empty key position 0, whatever the hash.
    long position = start == end ? 0 : Integer.toUnsignedLong(hash.of(key, start, end - start));
    return tellsKeysApart && (start != offset || isShortHash)
        ? position | (long) KeyHash.XXH3.of(key, offset, length) << Integer.SIZE
        : position;
  }
}
