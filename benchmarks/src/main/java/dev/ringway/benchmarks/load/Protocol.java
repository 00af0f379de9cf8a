package dev.ringway.benchmarks.load;

import java.util.List;

/** The protocols that the generator speaks. */
public enum Protocol {
  /** memcached's {@code get} and {@code set}. */
  TEXT,
  /** memcached's {@code mg} and {@code ms}. */
  META,
  /** memcached's Get, GetKQ and Set packets. */
  BINARY,
  /** {@code GET}, {@code MGET} and {@code SET}. */
  RESP,
  /** The same after {@code HELLO 3}. */
  RESP3,
  /** {@code HGET} and {@code HSET}, on items that no other protocol can read. */
  HASHES;

  /** Returns whether Redis speaks it, rather than memcached. */
  public boolean isResp() {
    return this == RESP || this == RESP3 || this == HASHES;
  }

  Codec codec(Dataset data, int keysPerRead) {
    List<Codec> codecs =
        data.byExpiry().stream().map(alike -> plainCodec(alike, keysPerRead)).toList();
    return codecs.size() == 1 ? codecs.get(0) : new MixedExpiries(codecs);
  }

  private Codec plainCodec(Dataset data, int keysPerRead) {
    return switch (this) {
      case TEXT -> new TextCodec(data);
      case META -> new MetaCodec(data);
      case BINARY -> new BinaryCodec(data);
      case RESP, RESP3 -> new RespCodec(data, keysPerRead, this == RESP3);
      case HASHES -> new HashCodec(data);
    };
  }
}
