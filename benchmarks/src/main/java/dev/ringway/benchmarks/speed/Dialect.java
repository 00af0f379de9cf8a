package dev.ringway.benchmarks.speed;

import dev.ringway.benchmarks.load.Protocol;
import dev.ringway.benchmarks.servers.Cache;
import java.util.List;

/** How clients speak to a server. */
record Dialect(String name, Protocol protocol, boolean overTls) {
  static final Dialect TEXT = new Dialect("text", Protocol.TEXT, false);
  static final Dialect META = new Dialect("meta", Protocol.META, false);
  static final Dialect RESP = new Dialect("resp", Protocol.RESP, false);

  /** Those that are held to the speed of the plain text protocol. */
  static final List<Dialect> HELD_TO_TEXT =
      List.of(
          META,
          new Dialect("binary", Protocol.BINARY, false),
          new Dialect("resp3", Protocol.RESP3, false),
          new Dialect("hashes", Protocol.HASHES, false),
          new Dialect("tls-text", Protocol.TEXT, true),
          new Dialect("tls-resp", Protocol.RESP, true));

  static Dialect usualFor(Cache cache) {
    return cache.protocol() == Protocol.TEXT ? TEXT : RESP;
  }

  /** Tells apart the servers that hold hashes from those that hold strings under the same keys. */
  String contents() {
    return protocol == Protocol.HASHES ? " of hashes" : "";
  }
}
