package dev.ringway.store;

import com.dynatrace.hash4j.hashing.Hasher64;

/** Hashes the keys of stored items again, since no item spends memory on its hash. */
final class KeyHasher {
  private final Hasher64 hasher;
  private final byte[] key = new byte[Store.MAX_KEY_BYTES];

  KeyHasher(Hasher64 hasher) {
    this.hasher = hasher;
  }

  long hashOf(Item item) {
    item.copyKey(key);
    return hasher.hashBytesToLong(key, 0, item.keyLength()) ^ KeyHash.salt(item.database());
  }
}
