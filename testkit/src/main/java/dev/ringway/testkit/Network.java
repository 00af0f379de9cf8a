package dev.ringway.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.UUID;

/**
 * Hosts on one Ethernet switch, each a network namespace. Nothing in this machine's own namespace
 * is changed, and nothing here can reach it. Without root the calling test is skipped, or fails in
 * CI.
 *
 * <p>The namespaces, their processes, files and disks go when the network is closed or this JVM
 * ends, even by SIGKILL: a shell waits for the end of a pipe from this JVM, and then removes them.
 */
public final class Network implements AutoCloseable {
  private static final String CLEANUP =
      """
      trap '' HUP INT TERM
      for name in $(cat); do
        for pid in $("$0" netns pids "$name"); do kill -9 "$pid"; done
        "$0" netns delete "$name"
      done
      for disk in "$1"/*.disk; do umount --lazy "$disk"; done
      rm -rf --one-file-system "$1"
      """;

  private final Path ip = Programs.require("ip");
  private final String prefix = "ringway-" + UUID.randomUUID().toString().substring(0, 8) + "-";
  private final Process cleaner;
  private final PrintStream toRemove;
  private final ScratchFolder folder;
  private final Host hub;
  private int ports;

  public Network() {
    String setsid = Programs.require("setsid").toString();
    folder = ScratchFolder.create();
    // In a session of its own, which a signal to this JVM's process group does not reach.
    ProcessBuilder cleanup =
        new ProcessBuilder(setsid, "sh", "-c", CLEANUP, ip.toString(), folder.path().toString())
            .redirectOutput(Redirect.DISCARD)
            .redirectError(Redirect.DISCARD);
    cleaner = Unchecked.io(cleanup::start);
    toRemove = new PrintStream(cleaner.getOutputStream(), true, UTF_8);
    hub = isolatedHost("switch");
    // A switch does not filter, but Linux's bridge does by default.
    hub.shell(
        """
        ip link add switch up type bridge mcast_snooping 0
        for file in /proc/sys/net/bridge/bridge-nf-call-*; do [ ! -e $file ] || echo 0 >$file; done
        """);
  }

  /**
   * Adds a host whose {@code eth0} is on the switch.
   *
   * @param addresses each with the length of its prefix, such as {@code 192.0.2.1/24}
   */
  public synchronized Host host(String name, String... addresses) {
    Host host = isolatedHost(name);
    hub.shell(
        "ip link add port%d up master switch type veth peer name eth0 netns %s"
            .formatted(++ports, host.namespace()));
    host.bringUp("eth0", addresses);
    return host;
  }

  /** Adds a host with nothing but its loopback interface. */
  public synchronized Host isolatedHost(String name) {
    String namespace = prefix + name;
    toRemove.println(namespace);
    Finished added = Finished.run(new ProcessBuilder(ip.toString(), "netns", "add", namespace));
    if (added.exitCode() != 0) {
      close();
      throw Missing.prerequisite(
          "cannot make a network namespace (%s); run as root.".formatted(added.err().strip()));
    }
    Host host = new Host(namespace, folder);
    // IPv6 addresses are then usable at once.
    host.shell("ip link set lo up; echo 0 >/proc/sys/net/ipv6/conf/default/accept_dad");
    return host;
  }

  /** Returns a folder that every host sees. A unix socket there is a way in from this JVM. */
  public Path folder() {
    return folder.path();
  }

  /** Mounts a file system in memory, which a test may fill. */
  public Disk disk(String name, int mebibytes) {
    Path path = folder.path().resolve(name + ".disk");
    hub.shell("mkdir '%s'; mount -t tmpfs -o size=%dm tmpfs '%1$s'".formatted(path, mebibytes));
    return new Disk(path);
  }

  @Override
  public void close() {
    toRemove.close();
    cleaner.onExit().join();
  }
}
