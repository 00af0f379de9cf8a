package dev.ringway.edge.cache;

import java.util.UUID;

/**
 * A purge on its way between edges.
 *
 * @param id by which an edge knows one that it has seen
 * @param climbs false for one that concerns only the edges below
 */
record PurgeOrder(UUID id, boolean climbs, Purge purge) {
  static PurgeOrder forAll(Purge purge) {
    return new PurgeOrder(UUID.randomUUID(), true, purge);
  }

  static PurgeOrder forThoseBelow(Purge purge) {
    return new PurgeOrder(UUID.randomUUID(), false, purge);
  }

  /**
   * Reads what {@link #toLine} wrote.
   *
   * @throws IllegalArgumentException for anything else
   */
  static PurgeOrder parse(String line) {
    String[] words = line.split(" ", -1);
    if (words.length != 4) {
      throw new IllegalArgumentException("a purge has four words");
    }
    Purge purge = new Purge(Purge.Kind.valueOf(words[2]), words[3]);
    return new PurgeOrder(UUID.fromString(words[0]), words[1].equals("all"), purge);
  }

  String toLine() {
    return id + (climbs ? " all " : " below ") + purge.kind() + " " + purge.value();
  }
}
