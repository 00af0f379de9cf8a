package dev.ringway.replicated;

import dev.ringway.replicated.Message.Chunk;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Cuts entries into messages of bounded size. There is always at least one. */
final class Chunks {
  private static final int CHUNK_BYTES = 512 << 10;

  private final Iterator<Entry> rest;
  private boolean hasNext = true;

  Chunks(List<Entry> entries) {
    rest = entries.iterator();
  }

  boolean hasNext() {
    return hasNext;
  }

  Chunk next() {
    List<Entry> entries = new ArrayList<>();
    long bytes = 0;
    while (bytes < CHUNK_BYTES && rest.hasNext()) {
      Entry entry = rest.next();
      entries.add(entry);
      bytes += entry.bytes();
    }
    hasNext = rest.hasNext();
    return new Chunk(entries, !hasNext);
  }
}
