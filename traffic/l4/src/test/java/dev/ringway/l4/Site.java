package dev.ringway.l4;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.ringway.balance.Member;
import dev.ringway.balance.Strategy;
import dev.ringway.check.GroupSpec;
import dev.ringway.check.GroupState;
import dev.ringway.check.Target;
import dev.ringway.testkit.Caller;
import dev.ringway.testkit.Caller.Flow;
import dev.ringway.testkit.Host;
import dev.ringway.testkit.Network;
import dev.ringway.testkit.Programs;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A client, a balancer and the backends a, b and c on one network with both IP versions. Tests say
 * what the backends' health is, so nothing waits for a check.
 */
final class Site implements AutoCloseable {
  static final int PORT = 80;
  static final int CLIENT = 10;
  static final int BALANCER = 20;
  static final int VIP = 100;

  private static final int FIRST_BACKEND = 31;

  final Network network = new Network();
  final Host client = host("client", CLIENT);
  final Host balancer = host("balancer", BALANCER);
  final List<Host> backends = new ArrayList<>();
  final Machine machine = machineOf(balancer);
  final Caller caller = new Caller(client);

  /** Source ports are never left to chance, since they decide the backend. */
  private int nextPort = 10_000;

  Site() {
    Programs.require("nft");
    Programs.require("conntrack");
    balancer.shell("sysctl -w net.ipv4.ip_forward=1 net.ipv6.conf.all.forwarding=1");
    balancer.shell("sysctl -w net.ipv4.icmp_ratelimit=0 net.ipv6.icmp.ratelimit=0");
    for (String name : List.of("a", "b", "c")) {
      Host backend = host(name, FIRST_BACKEND + backends.size());
      backend.respond(name, PORT);
      backends.add(backend);
    }
    for (Family family : Family.values()) {
      balancer.shell("ip address add " + Interfaces.asSecondary(vip(family)) + " dev eth0");
      backends.forEach(backend -> new BackendSetup(vip(family)).apply(machineOf(backend)));
    }
  }

  Host host(String name, int number) {
    return network.host(
        name, address(Family.IPV4, number) + "/24", address(Family.IPV6, number) + "/64");
  }

  static Machine machineOf(Host host) {
    return new Machine() {
      @Override
      ProcessBuilder builder(String... command) {
        return host.inside(super.builder(command));
      }

      @Override
      void sendDatagram(InetAddress to) {
        host.shell("bash -c 'echo >/dev/udp/" + to.getHostAddress() + "/9'");
      }
    };
  }

  static String address(Family family, int number) {
    return (family == Family.IPV4 ? "192.0.2." : "2001:db8::") + number;
  }

  static Target vip(Family family) {
    return Target.parse(address(family, VIP)).orPort(PORT);
  }

  /** A service whose backends are the first ones, with these weights. */
  static Service service(Mode mode, Family family, Strategy strategy, int... weights) {
    List<Member<Target>> members = new ArrayList<>();
    for (int i = 0; i < weights.length; i++) {
      Target target = Target.parse(address(family, FIRST_BACKEND + i)).orPort(PORT);
      members.add(new Member<>(target.toString(), weights[i], target));
    }
    GroupSpec group = GroupSpec.ofMembers(members).balancedBy(strategy);
    return new Service(mode, vip(family), Protocols.BOTH, null, group);
  }

  static Service service(Mode mode, Family family, int... weights) {
    return service(mode, family, Strategy.WEIGHTED, weights);
  }

  /** Takes one word for each backend: up, down, draining, unwell (down but alive) or drained. */
  static GroupState state(Service service, String health) {
    String[] words = health.split(" ", -1);
    List<Member<Target>> members = service.backends().members();
    return new GroupState(
        IntStream.range(0, members.size())
            .mapToObj(
                i ->
                    new GroupState.Entry(
                        members.get(i),
                        words[i].matches("up|draining"),
                        words[i].matches("up|draining|unwell"),
                        words[i].startsWith("drain"),
                        null))
            .toList());
  }

  Keeper keeper(Service service) {
    return new Keeper(service, Ruleset.read(machine), Owner.thisProcess(), machine);
  }

  /** Starts as a new process would. */
  Keeper start(Service service, String health) {
    Keeper keeper = keeper(service);
    change(keeper, health);
    return keeper;
  }

  void change(Keeper keeper, String health) {
    keeper.follow(state(keeper.service(), health));
    keeper.update(Ruleset.read(machine));
  }

  Flow open(String protocol, Family family) {
    return caller.open(protocol, address(family, VIP), PORT, "", nextPort++);
  }

  List<Flow> open(String protocol, Family family, int count) {
    return IntStream.range(0, count).mapToObj(any -> open(protocol, family)).toList();
  }

  static List<String> servers(List<Flow> flows) {
    return flows.stream().map(flow -> flow.ask().server()).toList();
  }

  /** Counts who answers so many new flows. */
  Map<String, Long> shares(String protocol, Family family, int count) {
    List<Flow> flows = open(protocol, family, count);
    List<String> servers = servers(flows);
    flows.forEach(Flow::close);
    return servers.stream().collect(groupingBy(name -> name, counting()));
  }

  void reset() {
    balancer.shell("nft flush ruleset");
  }

  @Override
  public void close() {
    network.close();
  }
}
