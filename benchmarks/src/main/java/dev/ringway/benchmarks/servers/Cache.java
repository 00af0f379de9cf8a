package dev.ringway.benchmarks.servers;

import dev.ringway.benchmarks.load.Protocol;
import dev.ringway.testkit.Launcher;
import dev.ringway.testkit.Ports;
import dev.ringway.testkit.RealServer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The cache servers that are compared, and the settings that each gets. */
public enum Cache {
  RINGWAY,
  MEMCACHED,
  REDIS,
  VALKEY;

  private static final String MEMCACHED_TUNING =
      "-L -c 8192 -R 2000 -o hashpower=21,hash_algorithm=xxh3,no_lru_crawler,no_lru_maintainer";
  private static final String REDIS_TUNING =
      "--latency-tracking no --slowlog-log-slower-than -1 --disable-thp no"
          + " --io-threads-do-reads yes --hash-max-listpack-value 1024";

  /** jemalloc reads the first name as a system library, and the second when it is built in. */
  private static final Map<String, String> HUGE_PAGES =
      Map.of("MALLOC_CONF", "thp:always", "JE_MALLOC_CONF", "thp:always");

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Returns the program that a peer needs. */
  public String program() {
    return this == MEMCACHED ? label() : label() + "-server";
  }

  /** Returns the protocol that its clients usually speak. */
  public Protocol protocol() {
    return this == MEMCACHED ? Protocol.TEXT : Protocol.RESP;
  }

  /** Returns the protocol in which it answers a pipeline soonest. */
  public Protocol bulkProtocol() {
    return this == MEMCACHED ? Protocol.META : Protocol.RESP;
  }

  /** Starts it with one thread and a memory limit, and otherwise on its defaults. */
  public RealServer startLimitedTo(int memoryMib) {
    return switch (this) {
      case RINGWAY -> ringway(memoryMib, 1, false, Map.of());
      case MEMCACHED -> RealServer.memcached(words("-t 1 -m " + memoryMib));
      case REDIS, VALKEY -> RealServer.redisLike(program(), Map.of(), words(evictAbove(memoryMib)));
    };
  }

  /**
   * Starts it with the settings on which it is fastest. Ringway runs on its defaults, but for the
   * environment.
   */
  public RealServer startTuned(
      int memoryMib, int threads, boolean evicts, boolean tls, Map<String, String> environment) {
    return switch (this) {
      case RINGWAY -> ringway(memoryMib, threads, tls, environment);
      case MEMCACHED -> {
        String[] args = words(MEMCACHED_TUNING, "-t " + threads, "-m " + memoryMib);
        yield tls ? RealServer.memcachedWithTls(Tls.SERVER, args) : RealServer.memcached(args);
      }
      case REDIS, VALKEY -> {
        String limit = evicts ? evictAbove(memoryMib) : "--maxmemory 0";
        String args = String.join(" ", REDIS_TUNING, "--io-threads " + threads, limit);
        yield tls
            ? RealServer.redisWithTls(
                program(), Tls.AUTHORITY, HUGE_PAGES, words(args, "--tls-auth-clients no"))
            : RealServer.redisLike(program(), HUGE_PAGES, words(args));
      }
    };
  }

  private static RealServer ringway(
      int memoryMib, int threads, boolean tls, Map<String, String> environment) {
    int port = Ports.free();
    List<String> args = new ArrayList<>(List.of("node", "--memcache-port", "" + port));
    args.addAll(List.of("--memory", memoryMib + "m", "--threads", "" + threads));
    if (tls) {
      args.addAll(List.of("--tls-certificate", "" + Tls.SERVER.certificate()));
      args.addAll(List.of("--tls-key", "" + Tls.SERVER.key()));
    }
    ProcessBuilder command = Launcher.command(args.toArray(String[]::new));
    command.environment().putAll(environment);
    return RealServer.start(command, port);
  }

  private static String evictAbove(int memoryMib) {
    return "--maxmemory " + memoryMib + "mb --maxmemory-policy allkeys-lru";
  }

  private static String[] words(String... phrases) {
    return String.join(" ", phrases).split(" ", -1);
  }
}
