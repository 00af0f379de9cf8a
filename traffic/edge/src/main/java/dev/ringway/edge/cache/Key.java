package dev.ringway.edge.cache;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.ringway.store.Store;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A key of the store. Its first byte tells what it names. */
final class Key {
  /** Responses to outbound requests are kept apart, as any client can send a route any host. */
  enum Realm {
    INBOUND,
    OUTBOUND
  }

  private static final byte VARIANT = 'v';
  private static final byte PIECE = 'p';

  final byte[] bytes;
  final long hash;

  private Key(Store store, byte[] bytes) {
    this.bytes = bytes;
    hash = store.hash(bytes, 0, bytes.length);
  }

  static boolean fits(String authority, String target) {
    return authority.length() + target.length() < Store.MAX_KEY_BYTES;
  }

  static Key ofUrl(Store store, Realm realm, boolean secure, String authority, String target) {
    char kind = (char) ('0' + (realm == Realm.INBOUND ? 0 : 2) + (secure ? 1 : 0));
    return new Key(store, (kind + authority + target).getBytes(ISO_8859_1));
  }

  static Key ofVariant(Store store, long generation, ByteBuffer digest) {
    ByteBuffer key = ByteBuffer.allocate(1 + Long.BYTES + digest.remaining());
    return new Key(store, key.put(VARIANT).putLong(generation).put(digest.duplicate()).array());
  }

  static Key ofPiece(Store store, long body, long index) {
    ByteBuffer key = ByteBuffer.allocate(1 + 2 * Long.BYTES);
    return new Key(store, key.put(PIECE).putLong(body).putLong(index).array());
  }

  /** Its place in a table of this size, a power of two. */
  int slot(int slots) {
    return (int) hash & (slots - 1);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Key key && Arrays.equals(bytes, key.bytes);
  }

  @Override
  public int hashCode() {
    return (int) hash;
  }
}
