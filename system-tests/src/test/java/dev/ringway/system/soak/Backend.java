package dev.ringway.system.soak;

import dev.ringway.system.change.Jvms;
import dev.ringway.system.change.ServerKind;
import dev.ringway.testkit.Programs;
import java.nio.file.Path;
import java.util.List;

/** The program that the cache servers run. */
enum Backend {
  NODES(ServerKind.NODES, "Ringway is ready"),
  MEMCACHED(ServerKind.MEMCACHED, ""),
  REDIS(ServerKind.REDIS_CACHE, "Ready to accept"),
  VALKEY(ServerKind.REDIS_CACHE, "Ready to accept"),
  REDIS_STORE(ServerKind.REDIS_STORE, "Ready to accept");

  static final int PORT = 21000;

  final ServerKind kind;
  final String readyText;

  Backend(ServerKind kind, String readyText) {
    this.kind = kind;
    this.readyText = readyText;
  }

  dev.ringway.client.ServerKind forClients() {
    return switch (this) {
      case NODES -> dev.ringway.client.ServerKind.NODES;
      case MEMCACHED -> dev.ringway.client.ServerKind.MEMCACHED;
      case REDIS, VALKEY, REDIS_STORE -> dev.ringway.client.ServerKind.REDIS;
    };
  }

  ProcessBuilder command(String ip, Path disk) {
    return switch (this) {
      case NODES -> node(ip, disk);
      case MEMCACHED -> program("memcached", "-l", ip, "-p", "" + PORT, "-t", "2", "-u", "root");
      case REDIS, REDIS_STORE -> redisLike("redis-server", ip, disk);
      case VALKEY -> redisLike("valkey-server", ip, disk);
    };
  }

  private static ProcessBuilder node(String ip, Path disk) {
    return Jvms.ringway(
        List.of(
            "node",
            "--bind=" + ip,
            "--memcache-port=" + PORT,
            "--allow-no-password",
            "--memory=32m",
            "--snapshot-dir=" + disk.resolve("snapshots"),
            "--threads=2"),
        Footprint.JVM_OPTIONS);
  }

  /** It saves every ten seconds, so it comes back from a crash with old values. */
  private static ProcessBuilder redisLike(String name, String ip, Path disk) {
    ProcessBuilder command = program(name, "--bind", ip, "--port", "" + PORT, "--dir", "" + disk);
    command.command().addAll(List.of("--protected-mode", "no", "--save", "10", "1"));
    return command;
  }

  private static ProcessBuilder program(String name, String... args) {
    ProcessBuilder command = new ProcessBuilder(Programs.require(name).toString());
    command.command().addAll(List.of(args));
    return command;
  }
}
