package dev.ringway.ring;

import java.util.Locale;

/** How hashes are shared out among servers. */
public enum Distribution {
  /** Weighted rendezvous hashing: even shares, and a change moves no key that it need not. */
  RENDEZVOUS,
  /** The classic ring of 2^32 positions, with virtual nodes in proportion to weight. */
  RING,
  /** The hash modulo the total weight, in list order. Nearly every change moves most keys. */
  MODULO,
  /** twemproxy's {@code ketama}. */
  KETAMA,
  /** twemproxy's {@code modula}: modulo over the servers sorted by name. */
  MODULA,
  /** libmemcached's plain ketama. */
  LIBMEMCACHED,
  /** libmemcached's weighted ketama, which PHP calls libketama-compatible. */
  LIBMEMCACHED_WEIGHTED,
  /** spymemcached's ketama locator without a map of weights. */
  SPYMEMCACHED,
  /** spymemcached's ketama locator with a map of weights. */
  SPYMEMCACHED_WEIGHTED;

  KeyHash defaultHash() {
    return switch (this) {
      case RENDEZVOUS, RING, MODULO -> KeyHash.XXH3;
      case KETAMA, MODULA -> KeyHash.FNV1A_64;
      case LIBMEMCACHED -> KeyHash.ONE_AT_A_TIME;
      case LIBMEMCACHED_WEIGHTED, SPYMEMCACHED, SPYMEMCACHED_WEIGHTED -> KeyHash.MD5;
    };
  }

  /** Returns the name as a configuration file spells it. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
