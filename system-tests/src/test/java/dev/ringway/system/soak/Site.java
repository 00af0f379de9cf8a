package dev.ringway.system.soak;

import static java.util.stream.Collectors.joining;

import dev.ringway.system.change.Jvms;
import dev.ringway.system.soak.Member.Place;
import dev.ringway.system.soak.Member.Program;
import dev.ringway.testkit.Network;
import dev.ringway.testkit.history.Door;
import dev.ringway.testkit.history.Door.Protocol;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The processes of a soak, each with a network namespace and a small disk of its own. */
final class Site implements AutoCloseable {
  static final List<String> ZOOKEEPERS = numbered("zookeeper", 3);
  static final List<String> SERVERS = numbered("server", 5);
  static final List<String> ROUTERS = numbered("router", 2);
  static final List<String> CLIENTS = numbered("client", 3);

  /** Never ended, so that a leak in one has the whole run to show. */
  static final List<String> LONG_LIVED = List.of("server-1", "router-2", "client-2");

  static final String POOL = "main";
  static final int ADMIN_PORT = 21001;

  /** This one has a list of servers, and follows their markers. The others have ZooKeeper. */
  private static final String LISTED_CLIENT = "client-3";

  private static final int FOUNDERS = 4;
  private static final int HANDOVER_PORT = 21002;
  private static final int ZOOKEEPER_PORT = 21003;
  private static final int DISK_MIB = 48;

  private final Network network = new Network();
  private final Map<String, Member> members = new LinkedHashMap<>();
  private final Backend backend;
  private final Duration lease;
  private final Journal journal;

  Site(Backend backend, Duration lease, Journal journal) {
    this.backend = backend;
    this.lease = lease;
    this.journal = journal;
  }

  void start() {
    ZOOKEEPERS.forEach(name -> add(name, this::zooKeeper));
    SERVERS.forEach(name -> add(name, this::server));
    members.values().forEach(Member::awaitReady);
    // In turn, so that the one that may be killed leads first.
    ROUTERS.forEach(name -> add(name, this::router).awaitReady());
    CLIENTS.forEach(name -> add(name, this::client));
    members.values().forEach(Member::awaitReady);
  }

  Member member(String name) {
    return members.get(name);
  }

  List<Member> members() {
    return List.copyOf(members.values());
  }

  /** Returns the address in the documentation's range whose last part tells the member: 21. */
  static String ipOf(String name) {
    List<List<String>> groups = List.of(ZOOKEEPERS, SERVERS, ROUTERS, CLIENTS);
    int group = IntStream.range(0, 4).filter(i -> groups.get(i).contains(name)).sum();
    return "192.0.2." + (group + 1) + (groups.get(group).indexOf(name) + 1);
  }

  static String addressOf(String server) {
    return ipOf(server) + ":" + Backend.PORT;
  }

  /** Returns three doors for each router, among them every protocol that it speaks. */
  List<Door> routerDoors() {
    List<Protocol> protocols = new ArrayList<>(backend.kind.protocols());
    if (protocols.contains(Protocol.RESP)) {
      protocols.add(Protocol.RESP3);
    }
    List<Door> doors = new ArrayList<>();
    for (String router : ROUTERS) {
      for (int i = 0; i < 3; i++) {
        Protocol protocol = protocols.get(i % protocols.size());
        doors.add(new Door(protocol, socket(router, protocol), 0));
      }
    }
    return doors;
  }

  List<Door> clientDoors(Application.Use use) {
    return CLIENTS.stream()
        .map(
            name ->
                new Door(Protocol.RESP, socket(name, Protocol.RESP), Application.USES.indexOf(use)))
        .toList();
  }

  @Override
  public void close() {
    members.values().forEach(Member::kill);
    network.close();
  }

  private Member add(String name, Function<Place, Program> program) {
    String ip = ipOf(name);
    Place place = new Place(name, ip, network.host(name, ip + "/24"), network.disk(name, DISK_MIB));
    Member member = new Member(place, program.apply(place), journal);
    members.put(name, member);
    return member;
  }

  private Program server(Place place) {
    return new Program(
        () -> backend.command(place.ip(), place.disk().path()),
        backend.readyText,
        backend == Backend.NODES);
  }

  private Program zooKeeper(Place place) {
    List<String> settings = new ArrayList<>(List.of("initLimit=20", "syncLimit=6"));
    settings.addAll(List.of("clientPort=" + ZOOKEEPER_PORT, "dataDir=" + place.disk().path()));
    for (int i = 0; i < ZOOKEEPERS.size(); i++) {
      settings.add("server.%d=%s:21004:21005".formatted(i + 1, ipOf(ZOOKEEPERS.get(i))));
    }
    int id = ZOOKEEPERS.indexOf(place.name()) + 1;
    place.host().shell("echo %d >'%s/myid'".formatted(id, place.disk().path()));
    return new Program(
        () -> Jvms.zooKeeper(journal.folder(), place.name() + ".cfg", settings),
        "- broadcast",
        /* isRingway= */ false);
  }

  private Program router(Place place) {
    List<String> pool = new ArrayList<>(backend.kind.settings());
    for (Protocol protocol : backend.kind.protocols()) {
      pool.add(nameOf(protocol) + "_listen: " + socket(place.name(), protocol));
    }
    pool.add("servers: [" + addresses(SERVERS.subList(0, FOUNDERS)).replace(",", ", ") + "]");
    List<String> lines = new ArrayList<>(List.of("pools:", "  " + POOL + ":"));
    pool.forEach(setting -> lines.add("    " + setting));
    List<String> args =
        List.of(
            "router",
            "--config=" + journal.folder().write(place.name() + ".yaml", lines),
            "--zookeeper=" + ensemble(),
            "--handover=" + place.ip() + ":" + HANDOVER_PORT,
            "--admin-port=" + ADMIN_PORT,
            "--lease=" + lease.toMillis() + "ms",
            "--allow-no-password",
            "--threads=2");
    // The handover spools memcached's keys there.
    String temporaryFiles = "-Djava.io.tmpdir=" + place.disk().path();
    return new Program(
        () -> Jvms.ringway(args, Footprint.JVM_OPTIONS, temporaryFiles),
        "Ringway is ready",
        /* isRingway= */ true);
  }

  private Program client(Place place) {
    boolean isListed = place.name().equals(LISTED_CLIENT);
    return new Program(
        () ->
            Jvms.java(
                List.of(Footprint.JVM_OPTIONS.split(" ", -1)),
                Application.class.getName(),
                backend.forClients().name(),
                isListed ? "servers" : "zookeeper",
                isListed ? addresses(SERVERS) : ensemble(),
                socket(place.name(), Protocol.RESP).toString(),
                network.folder().toString()),
        Application.READY,
        /* isRingway= */ true);
  }

  private Path socket(String name, Protocol protocol) {
    return network.folder().resolve(name + "." + nameOf(protocol));
  }

  private static String nameOf(Protocol protocol) {
    return protocol == Protocol.MEMCACHED ? "memcache" : "resp";
  }

  private static String addresses(List<String> servers) {
    return servers.stream().map(Site::addressOf).collect(joining(","));
  }

  private static String ensemble() {
    return ZOOKEEPERS.stream().map(name -> ipOf(name) + ":" + ZOOKEEPER_PORT).collect(joining(","));
  }

  private static List<String> numbered(String name, int count) {
    return IntStream.rangeClosed(1, count).mapToObj(i -> name + "-" + i).toList();
  }
}
