package dev.ringway.benchmarks.resize;

import static org.awaitility.Awaitility.await;

import dev.ringway.benchmarks.load.Dataset;
import dev.ringway.benchmarks.load.Protocol;
import dev.ringway.benchmarks.resize.Move.Period;
import dev.ringway.testkit.Ports;
import dev.ringway.testkit.Programs;
import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.ScratchFolder;
import dev.ringway.testkit.Wire;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Resharding: {@code valkey-cli} rebalances a cluster to a fourth, empty primary. */
final class ValkeyCluster {
  static final String PROGRAM = "valkey-cli";

  private static final int SLOTS = 16_384;
  private static final int CRC16_POLYNOMIAL = 0x1021;
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  /** One of the words that end a line of CLUSTER NODES. */
  private static final Pattern SLOT_RANGE = Pattern.compile(" (\\d+)(?:-(\\d+))?");

  private final Fleet fleet;
  private final int keys;

  private ValkeyCluster(Fleet fleet, int keys) {
    this.fleet = fleet;
    this.keys = keys;
  }

  /** Starts and fills a cluster, rebalances it with the flags, and checks every key. */
  static Move grow(int keys, List<String> flags) throws IOException {
    // Valkey syncs its table of slots whenever one moves, which on a disk takes most of the time.
    try (ScratchFolder tables = ScratchFolder.in(Path.of("/dev/shm"));
        Fleet fleet = Fleet.start(Protocol.RESP, () -> startServer(tables))) {
      ValkeyCluster cluster = new ValkeyCluster(fleet, keys);
      cluster.form();
      for (RealServer server : fleet.founders()) {
        fleet.fill(server, cluster.itemsIn(slotsOf(server)));
      }
      Move move = cluster.rebalance(flags);
      cluster.verify();
      return move;
    }
  }

  private static RealServer startServer(ScratchFolder tables) {
    String busPort = "" + Ports.free();
    String table = "" + tables.path().resolve(busPort + ".conf");
    return RealServer.valkey(
        "--cluster-enabled", "yes", "--cluster-port", busPort, "--cluster-config-file", table);
  }

  private void form() {
    List<String> founders = fleet.founders().stream().map(RealServer::address).toList();
    cli(founders, "create");
    cli(List.of(fleet.newcomer().address(), founders.get(0)), "add-node");
    for (RealServer server : fleet.servers()) {
      await("the cluster to form").atMost(PATIENCE).until(() -> knowsAll(server));
    }
  }

  private boolean knowsAll(RealServer server) {
    String nodes = ask(server, "NODES");
    return ask(server, "INFO").contains("cluster_state:ok")
        && !nodes.contains("handshake")
        && fleet.servers().stream().allMatch(other -> nodes.contains(other.address() + "@"));
  }

  private Move rebalance(List<String> flags) throws IOException {
    CpuTime cpuBefore = CpuTime.soFar(List.of(), fleet.servers());
    Period command =
        cli(flags, "rebalance", fleet.newcomer().address(), "--cluster-use-empty-primaries");
    CpuTime cpu = CpuTime.soFar(List.of(), fleet.servers()).minus(cpuBefore);
    return new Move(fleet.keysOnNewcomer(), command, command, cpu);
  }

  private void verify() throws IOException {
    BitSet unread = new BitSet();
    unread.set(0, SLOTS);
    for (RealServer server : fleet.servers()) {
      BitSet slots = slotsOf(server);
      fleet.verify(server, itemsIn(slots));
      unread.andNot(slots);
    }
    if (!unread.isEmpty()) {
      throw new IllegalStateException(
          "resharding left " + unread.cardinality() + " slots unserved");
    }
  }

  private IntStream itemsIn(BitSet slots) {
    return IntStream.range(0, keys).filter(item -> slots.get(slotOf(Dataset.key(item))));
  }

  private static BitSet slotsOf(RealServer server) {
    String own =
        ask(server, "NODES")
            .lines()
            .filter(line -> line.contains("myself"))
            .findAny()
            .orElseThrow();
    BitSet slots = new BitSet();
    SLOT_RANGE
        .matcher(own.substring(own.indexOf("connected")))
        .results()
        .forEach(
            range -> {
              int first = Integer.parseInt(range.group(1));
              int last = range.group(2) == null ? first : Integer.parseInt(range.group(2));
              slots.set(first, last + 1);
            });
    return slots;
  }

  /** CRC-16/XMODEM. A server refuses a key of another's slot, so a mistake here cannot pass. */
  private static int slotOf(byte[] key) {
    int crc = 0;
    for (byte each : key) {
      crc ^= (each & 0xff) << 8;
      for (int bit = 0; bit < 8; bit++) {
        crc = (crc & 0x8000) == 0 ? crc << 1 : (crc << 1) ^ CRC16_POLYNOMIAL;
      }
    }
    return crc & (SLOTS - 1);
  }

  private static String ask(RealServer server, String subcommand) {
    try (Wire wire = Wire.to(server.port())) {
      return wire.call("CLUSTER", subcommand);
    }
  }

  private static Period cli(List<String> lastArgs, String... firstArgs) {
    ProcessBuilder command = new ProcessBuilder("" + Programs.require(PROGRAM), "--cluster");
    command.command().addAll(List.of(firstArgs));
    command.command().addAll(lastArgs);
    command.command().add("--cluster-yes");
    return Period.of(command);
  }
}
