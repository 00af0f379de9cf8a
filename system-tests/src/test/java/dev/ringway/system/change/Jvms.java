package dev.ringway.system.change;

import dev.ringway.testkit.Jvm;
import dev.ringway.testkit.Launcher;
import dev.ringway.testkit.Ports;
import dev.ringway.testkit.RealServer;
import java.util.ArrayList;
import java.util.List;

/** Starts Java processes without the optimizing compiler, since a dozen share the machine. */
public final class Jvms {
  private static final String FRUGAL = "-XX:TieredStopAtLevel=1";
  private static final String LOGS_ITS_STATE =
      "-Dorg.slf4j.simpleLogger.log.org.apache.zookeeper.server.quorum.QuorumPeer=info";

  private Jvms() {}

  public static ProcessBuilder ringway(List<String> args, String... options) {
    ProcessBuilder command = Launcher.command(args.toArray(String[]::new));
    command.environment().put("RINGWAY_JAVA_OPTS", FRUGAL + " " + String.join(" ", options));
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
    List<String> settings =
        List.of(
            "clientPortAddress=127.0.0.1",
            "clientPort=" + port,
            "dataDir=" + folder.resolve("zookeeper"));
    return RealServer.start(zooKeeper(folder, "zoo.cfg", settings), port);
  }

  /** Writes a ZooKeeper's file, and returns its command. It runs alone unless given an ensemble. */
  public static ProcessBuilder zooKeeper(Folder folder, String file, List<String> settings) {
    List<String> lines = new ArrayList<>(settings);
    lines.addAll(
        List.of("tickTime=500", "forceSync=no", "preAllocSize=1024", "admin.enableServer=false"));
    return java(
        List.of("-Xmx128m", "-Dzookeeper.jmx.log4j.disable=true", LOGS_ITS_STATE),
        "org.apache.zookeeper.server.quorum.QuorumPeerMain",
        folder.write(file, lines).toString());
  }

  /** Returns the command for a class of the tests' class path. */
  public static ProcessBuilder java(List<String> options, String mainClass, String... args) {
    ProcessBuilder command = Jvm.command(mainClass, args);
    command.command().addAll(1, options);
    command.command().add(1, FRUGAL);
    return command;
  }
}
