package dev.ringway.testkit;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;

/** One network namespace of a {@link Network}. */
public final class Host {
  private final Path nsenter = Programs.require("nsenter");
  private final AtomicInteger cuts = new AtomicInteger();
  private final String namespace;
  private final ScratchFolder folder;

  Host(String namespace, ScratchFolder folder) {
    this.namespace = namespace;
    this.folder = folder;
  }

  public String namespace() {
    return namespace;
  }

  /** Makes the command run on this host, and returns it unstarted. */
  public ProcessBuilder inside(ProcessBuilder command) {
    // Cheaper than "ip netns exec", but /sys still shows this machine's own interfaces.
    command.command().addAll(0, List.of(nsenter.toString(), "--net=/run/netns/" + namespace));
    command.environment().merge("PATH", "/usr/sbin", (own, more) -> own + ":" + more);
    return command;
  }

  /** Runs a script that must succeed in every line, and returns its output. */
  public String shell(String script) {
    return shell(script, "");
  }

  public String shell(String script, String input) {
    Finished run = Finished.run(inside(new ProcessBuilder("sh", "-ec", script)), input);
    if (run.exitCode() != 0) {
      throw new IllegalStateException("'%s' failed on %s: %s".formatted(script, this, run.err()));
    }
    return run.out();
  }

  /** Starts a server, and returns once it has printed the text. */
  public HostProcess start(ProcessBuilder command, String readyText) {
    File log = folder.write(UUID.randomUUID() + ".log", "");
    HostProcess process = launch(command, log.toPath());
    process.awaitOutput(readyText);
    return process;
  }

  /** Starts a server whose output is added to the log, and returns at once. */
  public HostProcess launch(ProcessBuilder command, Path log) {
    return new HostProcess(inside(command), log);
  }

  /**
   * Loses every packet from some IPv4 addresses and to some others, until the result is run. Such
   * cuts may overlap.
   */
  public Runnable drop(List<String> from, List<String> to) {
    String table = "table ip cut" + cuts.incrementAndGet();
    StringBuilder rules = new StringBuilder(table + " {\n");
    rules.append("chain arriving { type filter hook input priority 0;\n");
    from.forEach(address -> rules.append("ip saddr " + address + " drop\n"));
    rules.append("}\nchain leaving { type filter hook postrouting priority 0;\n");
    to.forEach(address -> rules.append("ip daddr " + address + " drop\n"));
    shell("nft -f -", rules + "}\n}\n");
    return () -> shell("nft delete " + table);
  }

  /** Starts a server that answers a {@link Caller} with this name, on TCP and UDP. */
  public HostProcess respond(String name, int port) {
    return start(Caller.script("respond", name, "" + port), "ready");
  }

  /** Joins this host and another by a cable, with an interface of the same name at both ends. */
  public void connect(Host other, String device) {
    shell("ip link add %s type veth peer name %1$s netns %s".formatted(device, other.namespace));
  }

  /** Gives an interface its addresses, each with the length of its prefix. */
  public void bringUp(String device, String... addresses) {
    StringBuilder script = new StringBuilder("ip link set " + device + " up");
    for (String address : addresses) {
      script.append("; ip address add %s dev %s".formatted(address, device));
    }
    shell(script.toString());
  }

  public String macAddress() {
    return shell("ip -brief link show eth0").split(" +", -1)[2];
  }

  /** Returns the bytes that {@code eth0} has received and sent, with their headers. */
  public long bytesCarried() {
    String[] counts = shell("grep eth0: /proc/net/dev").strip().split("[: ]+", -1);
    return Long.parseLong(counts[1]) + Long.parseLong(counts[9]);
  }

  @Override
  public String toString() {
    return namespace;
  }
}
