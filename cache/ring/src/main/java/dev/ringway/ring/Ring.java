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
  private final Layout layout;
  private final boolean hasTag;
  private final byte tagOpen;
  private final byte tagClose;

  private Ring(Placement placement, List<Server> servers) {
    this.servers = servers;
    this.placement = placement;
    hash = placement.hash();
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
    return layout.ownerOf(start == end ? 0 : hash.of(key, start, end - start));
  }
}
