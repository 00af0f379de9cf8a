package dev.ringway.edge.cache;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.ringway.store.Cursor;
import dev.ringway.store.Store;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.List;

/**
 * What the store holds under a URL whose responses vary. Each response has a key of its own, made
 * from the generation, so removing this one item puts them all out of reach for good.
 *
 * @param digests of the stored responses' selectors, oldest first
 */
record Variants(long generation, Vary vary, List<ByteBuffer> digests) {
  static final int MAX_VARIANTS = 32;

  private static final int STORE_FLAG = 1;
  private static final int DIGEST_BYTES = 16;

  static boolean isAt(Cursor cursor) {
    return cursor.flags() == STORE_FLAG;
  }

  static Variants read(Cursor cursor) {
    ByteBuffer in = ByteBuffer.wrap(Shelf.copy(cursor, 0, cursor.valueLength()));
    long generation = in.getLong();
    List<ByteBuffer> digests = new ArrayList<>();
    for (int left = in.get(); left > 0; left--) {
      digests.add(in.slice(in.position(), DIGEST_BYTES));
      in.position(in.position() + DIGEST_BYTES);
    }
    String names = new String(in.array(), in.position(), in.remaining(), ISO_8859_1);
    Vary vary = names.isEmpty() ? Vary.NOTHING : new Vary(List.of(names.split("\n", -1)));
    return new Variants(generation, vary, digests);
  }

  void write(Cursor cursor) {
    byte[] names = String.join("\n", vary.names()).getBytes(ISO_8859_1);
    ByteBuffer out =
        ByteBuffer.allocate(Long.BYTES + 1 + digests.size() * DIGEST_BYTES + names.length);
    out.putLong(generation).put((byte) digests.size());
    digests.forEach(digest -> out.put(digest.duplicate()));
    cursor.put(out.put(names).array(), 0, out.capacity(), STORE_FLAG, Store.NEVER);
  }

  /** A hash that a client cannot make collide, since a collision would be another's response. */
  static ByteBuffer digestOf(String selector) {
    try {
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(selector.getBytes(ISO_8859_1));
      return ByteBuffer.wrap(digest, 0, DIGEST_BYTES);
    } catch (NoSuchAlgorithmException impossible) {
      throw new IllegalStateException("every JDK has SHA-256", impossible);
    }
  }

  /** With this one as the youngest, and without the oldest if there is no room. */
  Variants with(ByteBuffer digest) {
    List<ByteBuffer> kept = new ArrayList<>(digests);
    kept.remove(digest);
    kept.add(digest);
    return new Variants(
        generation, vary, kept.subList(Math.max(0, kept.size() - MAX_VARIANTS), kept.size()));
  }

  Key keyOf(Store store, ByteBuffer digest) {
    return Key.ofVariant(store, generation, digest);
  }

  Key keyFor(Store store, Question question) {
    return keyOf(store, digestOf(vary.selector(question)));
  }
}
