package dev.ringway.benchmarks.clients;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Locale;
import net.rubyeye.xmemcached.command.BinaryCommandFactory;
import net.rubyeye.xmemcached.command.TextCommandFactory;
import net.spy.memcached.ConnectionFactoryBuilder;

/** The client libraries that are compared, one constant for each protocol that they offer. */
public enum Library {
  RINGWAY,
  SPYMEMCACHED_TEXT,
  SPYMEMCACHED_BINARY,
  XMEMCACHED_TEXT,
  XMEMCACHED_BINARY,
  FOLSOM_TEXT,
  FOLSOM_BINARY,
  JEDIS,
  LETTUCE,
  RINGWAY_NEAR,
  CAFFEINE;

  static final Duration TIMEOUT = Duration.ofMinutes(10);
  static final int BUFFER_BYTES = 256 * 1024;
  static final int LOCAL_ENTRIES = 100_000;

  /** Returns the library's name, without the protocol. */
  public String label() {
    return name().replaceAll("_.*", "").toLowerCase(Locale.ROOT);
  }

  /** Returns whether it answers reads from its own process. */
  public boolean isLocal() {
    return this == RINGWAY_NEAR || this == CAFFEINE;
  }

  public boolean canBeginCalls() {
    return this != XMEMCACHED_TEXT && this != XMEMCACHED_BINARY;
  }

  Adapter connect(int port) throws Exception {
    return switch (this) {
      case RINGWAY -> new RingwayAdapter(RingwayAdapter.cacheAt(port));
      case RINGWAY_NEAR ->
          new RingwayAdapter(RingwayAdapter.cacheAt(port).nearCache(LOCAL_ENTRIES));
      case CAFFEINE -> new CaffeineAdapter();
      case SPYMEMCACHED_TEXT -> new SpyAdapter(port, ConnectionFactoryBuilder.Protocol.TEXT);
      case SPYMEMCACHED_BINARY -> new SpyAdapter(port, ConnectionFactoryBuilder.Protocol.BINARY);
      case XMEMCACHED_TEXT -> new XmemcachedAdapter(port, new TextCommandFactory());
      case XMEMCACHED_BINARY -> new XmemcachedAdapter(port, new BinaryCommandFactory());
      case FOLSOM_TEXT -> new FolsomAdapter(port, false);
      case FOLSOM_BINARY -> new FolsomAdapter(port, true);
      case JEDIS -> new JedisAdapter(port);
      case LETTUCE -> new LettuceAdapter(port);
    };
  }

  static InetSocketAddress address(int port) {
    return new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
  }
}
