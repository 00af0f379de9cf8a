package dev.ringway.testkit;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;

/** One network namespace of a {@link Network}. */
public final class Host {
  private final Path ip;
  private final String namespace;
  private final ScratchFolder folder;

  Host(Path ip, String namespace, ScratchFolder folder) {
    this.ip = ip;
    this.namespace = namespace;
    this.folder = folder;
  }

  public String namespace() {
    return namespace;
  }

  /** Makes the command run on this host, and returns it unstarted. */
  public ProcessBuilder inside(ProcessBuilder command) {
    command.command().addAll(0, List.of(ip.toString(), "netns", "exec", namespace));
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
    HostProcess process = new HostProcess(inside(command), log.toPath());
    process.awaitOutput(readyText);
    return process;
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
    return shell("cat /sys/class/net/eth0/address").strip();
  }

  /** Returns the bytes that {@code eth0} has received and sent, with their headers. */
  public long bytesCarried() {
    String counts = shell("cat /sys/class/net/eth0/statistics/[rt]x_bytes");
    return counts.lines().mapToLong(Long::parseLong).sum();
  }

  @Override
  public String toString() {
    return namespace;
  }
}
