package dev.ringway.system.change;

import dev.ringway.testkit.Launcher;
import dev.ringway.testkit.Ports;
import dev.ringway.testkit.RealServer;
import java.nio.file.Path;
import java.util.List;

/** Starts Java processes without the optimizing compiler, since a dozen share the machine. */
final class Jvms {
  private static final String FRUGAL = "-XX:TieredStopAtLevel=1";

  private Jvms() {}

  static ProcessBuilder ringway(List<String> args) {
    ProcessBuilder command = Launcher.command(args.toArray(String[]::new));
    command.environment().put("RINGWAY_JAVA_OPTS", FRUGAL);
    return command;
  }

  static RealServer node() {
    int port = Ports.free();
    return RealServer.start(
        ringway(List.of("node", "--memcache-port", "" + port, "--memory", "32m", "--threads", "1")),
        port);
  }

  /** Starts ZooKeeper's own server, apart from every router so that each can fail alone. */
  static RealServer zooKeeper(Folder folder) {
    int port = Ports.free();
    Path config =
        folder.write(
            "zoo.cfg",
            List.of(
                "clientPortAddress=127.0.0.1",
                "clientPort=" + port,
                "dataDir=" + folder.resolve("zookeeper"),
                "tickTime=500",
                "forceSync=no",
                "preAllocSize=1024",
                "admin.enableServer=false"));
    return RealServer.start(
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            FRUGAL,
            "-XX:+UseSerialGC",
            "-Xmx128m",
            "-cp",
            System.getProperty("java.class.path"),
            "org.apache.zookeeper.server.ZooKeeperServerMain",
            config.toString()),
        port);
  }
}
