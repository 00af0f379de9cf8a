package dev.ringway.benchmarks.load;

/** The protocols that the generator speaks. */
public enum Protocol {
  /** memcached's {@code get} and {@code set}. */
  TEXT,
  /** memcached's {@code mg} and {@code ms}. */
  META,
  /** {@code GET}, {@code MGET} and {@code SET}. */
  RESP;

  Codec codec(Dataset data, int keysPerRead) {
    return switch (this) {
      case TEXT -> new TextCodec(data);
      case META -> new MetaCodec(data);
      case RESP -> new RespCodec(data, keysPerRead);
    };
  }
}
