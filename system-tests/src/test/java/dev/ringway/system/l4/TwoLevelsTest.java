package dev.ringway.system.l4;

import static dev.ringway.system.l4.DataCentre.ADDRESSES;
import static dev.ringway.system.l4.DataCentre.CLIENT;
import static dev.ringway.system.l4.DataCentre.FIRST;
import static dev.ringway.system.l4.DataCentre.FIRST_VIP;
import static dev.ringway.system.l4.DataCentre.NAT_PORT;
import static dev.ringway.system.l4.DataCentre.PORT;
import static dev.ringway.system.l4.DataCentre.SECOND_FLAGS;
import static dev.ringway.system.l4.DataCentre.SECOND_VIP;
import static java.util.Collections.frequency;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import dev.ringway.system.MonitoringFiles;
import dev.ringway.testkit.Caller.Answer;
import dev.ringway.testkit.Caller.Flow;
import dev.ringway.testkit.Finished;
import dev.ringway.testkit.Host;
import dev.ringway.testkit.HostProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** Name lookup, then balancer, then backend. The tests are the chapters of one story. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class TwoLevelsTest {
  /** Far more than the sockets' buffers hold, so a download waits for its reader. */
  private static final long DOWNLOAD = 16 << 20;

  private DataCentre centre;

  /** A source port decides the backend, so none is left to chance. */
  private int nextPort = 10_000;

  @BeforeAll
  void start(@TempDir Path folder) throws IOException {
    centre = new DataCentre(folder);
    centre.start();
  }

  @AfterAll
  void stop() {
    if (centre != null) {
      centre.close();
    }
  }

  private Flow open(String address, int port) {
    return centre.caller.open("tcp", address, port, "", nextPort++);
  }

  private List<String> servers(String address, int port, int count) {
    List<Flow> flows = IntStream.range(0, count).mapToObj(any -> open(address, port)).toList();
    List<String> servers = flows.stream().map(flow -> flow.ask().server()).toList();
    flows.forEach(Flow::close);
    return servers;
  }

  private Flow openTo(String server, String address, int port) {
    return Stream.generate(() -> open(address, port))
        .limit(100)
        .filter(flow -> flow.ask().server().equals(server))
        .findFirst()
        .orElseThrow();
  }

  private static ConditionFactory soon() {
    return await().pollInSameThread().atMost(Duration.ofMinutes(1));
  }

  private static String rules(Host balancer) {
    return balancer.shell("nft list ruleset");
  }

  @Test
  @Order(1)
  void aNameLeadsToBothBalancersWhichChooseAlikeAndByWeight() {
    List<String> balancers = centre.lookUp("www.example.com");
    assertThat(balancers).containsOnly(FIRST_VIP, SECOND_VIP);

    List<List<String>> choices = new ArrayList<>();
    for (String balancer : balancers) {
      nextPort = 10_000;
      choices.add(servers(balancer, PORT, 300));
      assertThat(open(balancer, PORT).ask().client()).isEqualTo(CLIENT);
    }
    assertThat(choices.get(0)).isEqualTo(choices.get(1));
    List<String> byNat = servers(FIRST_VIP, NAT_PORT, 60);
    List<String> names = List.of("a", "b", "c");
    for (int weight = 1; weight <= 3; weight++) {
      String name = names.get(weight - 1);
      assertThat(frequency(choices.get(0), name)).isCloseTo(50 * weight, within(22));
      assertThat(frequency(byNat, name)).isEqualTo(10 * weight);
    }
    Answer overUdp = centre.caller.open("udp", FIRST_VIP, NAT_PORT).ask();
    assertThat(overUdp.client()).isEqualTo(FIRST);
  }

  private long bytesThrough(Host balancer, String address, int port) {
    long before = balancer.bytesCarried();
    try (Flow flow = open(address, port)) {
      flow.request(DOWNLOAD);
      assertThat(flow.read(DOWNLOAD)).isEqualTo(DOWNLOAD);
    }
    return balancer.bytesCarried() - before;
  }

  private static String counter(Host balancer, String name) {
    return balancer.shell("nft list counter netdev ringway_192_0_2_102_80 " + name);
  }

  @Test
  @Order(2)
  void repliesCrossTheBalancerOnlyWithNat() {
    assertThat(bytesThrough(centre.second, SECOND_VIP, PORT)).isLessThan(DOWNLOAD / 20);
    assertThat(counter(centre.second, "replies")).contains("packets 0 bytes 0");
    assertThat(counter(centre.second, "requests")).containsPattern("bytes [1-9]");

    assertThat(bytesThrough(centre.first, FIRST_VIP, NAT_PORT)).isGreaterThan(2 * DOWNLOAD);
    assertThat(centre.status()).containsPattern("\"reply_bytes\":1[67]\\d{6}\\b");
    String scrape = centre.metrics();
    assertThat(scrape).containsPattern("\nringway_l4_reply_bytes_total 1\\.[67]\\d*E7\n");
    assertThat(MonitoringFiles.namedButNotIn(scrape)).noneMatch(it -> it.contains("_l4_"));
  }

  @Test
  @Order(3)
  void aKilledBackendLeavesAnswersAndRulesWithinTwoIntervalsWhileDownloadsGoOn() {
    List<Flow> downloads = new ArrayList<>();
    for (String server : List.of("b", "c")) {
      downloads.add(openTo(server, FIRST_VIP, PORT));
      downloads.add(openTo(server, SECOND_VIP, PORT));
      downloads.add(openTo(server, FIRST_VIP, NAT_PORT));
    }
    downloads.forEach(flow -> flow.request(DOWNLOAD));
    String dead = ADDRESSES.get("a");
    assertThat(centre.lookUp("app.example.com")).contains(dead);
    assertThat(List.of(rules(centre.first), rules(centre.second)))
        .allMatch(it -> it.contains(dead));

    centre.backends.get("a").kill();
    long killed = System.nanoTime();

    // Only a look that began late and still found it counts against it, however slow this is.
    AtomicLong lastSeen = new AtomicLong(killed);
    soon()
        .until(
            () -> {
              long now = System.nanoTime();
              boolean isListed =
                  centre.lookUp("app.example.com").contains(dead)
                      || rules(centre.first).contains(dead)
                      || rules(centre.second).contains(dead);
              lastSeen.set(isListed ? now : lastSeen.get());
              return !isListed;
            });
    assertThat(Duration.ofNanos(lastSeen.get() - killed))
        .isLessThan(DataCentre.INTERVAL.multipliedBy(2));
    assertThat(servers(SECOND_VIP, PORT, 40)).containsOnly("b", "c");
    assertThat(servers(FIRST_VIP, NAT_PORT, 10)).containsOnly("b", "c");
    downloads.forEach(flow -> assertThat(flow.read(DOWNLOAD)).isEqualTo(DOWNLOAD));
  }

  @Test
  @Order(4)
  void aSecondProcessAndOneWithoutPrivilegesAreToldWhatToDo() {
    Finished twin = DataCentre.run(centre.second, SECOND_FLAGS + " --remove");
    assertThat(twin.exitCode()).isEqualTo(1);
    assertThat(twin.err()).contains("process " + centre.secondProcess.pid() + " already balances");

    Finished refused = DataCentre.runUnprivileged(centre.second, SECOND_FLAGS);
    assertThat(refused.exitCode()).isEqualTo(1);
    assertThat(refused.err()).contains("run it as root").hasLineCount(1);

    Finished printed = DataCentre.runUnprivileged(centre.second, SECOND_FLAGS + " --print");
    assertThat(printed.out())
        .contains("fwd to \"eth0\"", "arp_announce=2", centre.second.macAddress())
        .doesNotContain("00:00:00:00:00:00");
  }

  @Test
  @Order(5)
  void connectionsSurviveTheMoveToAnotherBalancer() {
    List<Flow> flows = List.of(openTo("b", SECOND_VIP, PORT), openTo("c", SECOND_VIP, PORT));
    centre.secondProcess.stop();
    assertThat(servers(SECOND_VIP, PORT, 20)).containsOnly("b", "c");

    assertThat(DataCentre.run(centre.second, SECOND_FLAGS + " --remove").exitCode()).isZero();
    assertThat(rules(centre.second)).isEmpty();
    assertThatThrownBy(() -> open(SECOND_VIP, PORT)).hasMessageContaining("refused");
    centre.client.shell("ip route add " + SECOND_VIP + " via " + FIRST);

    assertThat(flows).map(flow -> flow.ask().server()).containsExactly("b", "c");
  }

  @Test
  @Order(6)
  void trafficOutlivesACrashAndARestartBringsBackNeitherTheDeadNorTheDrained() throws IOException {
    List<Flow> drained = List.of(openTo("b", FIRST_VIP, PORT), openTo("b", FIRST_VIP, NAT_PORT));
    assertThat(DataCentre.run(centre.first, "l4 drain " + ADDRESSES.get("b")).exitCode()).isZero();
    centre.firstProcess.kill();

    ProcessBuilder up = centre.upWithoutDns();
    CompletableFuture<HostProcess> restart =
        CompletableFuture.supplyAsync(
            () -> centre.first.start(up, "Ringway is ready"), task -> new Thread(task).start());
    soon()
        .until(
            () -> {
              boolean isBack = restart.isDone();
              assertThat(servers(FIRST_VIP, PORT, 6)).containsOnly("c");
              assertThat(servers(FIRST_VIP, NAT_PORT, 6)).containsOnly("c");
              return isBack;
            });

    centre.firstProcess = restart.join();
    assertThat(drained).map(flow -> flow.ask().server()).containsOnly("b");
    assertThat(centre.status())
        .contains("\"state\":\"down\"", "\"state\":\"draining\"")
        .containsPattern("\"reply_bytes\":\\d{8}");
  }

  @Test
  @Order(7)
  void aReloadIsAllOrNothingAndFlushedRulesComeBack() throws IOException {
    String reload =
        "curl -s --noproxy '*' -H 'Content-Type: application/json' -d '' 127.0.0.1:7070/l4/reload";
    String lighter = Files.readString(centre.file).replaceFirst(".*102:80.*\n", "");
    Files.writeString(centre.file, lighter.replace("mode: nat", "mode: nat, interface: absent0"));
    assertThat(centre.first.shell(reload)).contains("no interface 'absent0'", "goes on as before");
    assertThat(centre.first.shell("nft list tables").lines()).hasSize(3);

    Files.writeString(centre.file, lighter);
    assertThat(centre.first.shell(reload)).contains("draining");
    assertThat(centre.first.shell("nft list tables").lines()).hasSize(2);

    centre.first.shell("nft flush ruleset");
    soon().until(() -> centre.first.shell("nft list tables").lines().count() == 2);
    assertThat(servers(FIRST_VIP, PORT, 20)).containsOnly("c");
  }
}
