package dev.ringway.system.change;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.testkit.Ports;
import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.history.Door;
import dev.ringway.testkit.history.Load;
import dev.ringway.testkit.history.Operation;
import dev.ringway.testkit.history.Outcome;
import dev.ringway.testkit.history.Request;
import dev.ringway.testkit.history.Verdict;
import dev.ringway.testkit.history.Violation.Kind;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisConnectionException;

/**
 * Under load, a node is stopped with SIGTERM and started again, and a router is stopped in the
 * middle of a change. The full matrix starts that router again, and restarts the rest: an {@code
 * up} with two more nodes, the leader and ZooKeeper.
 */
@Execution(ExecutionMode.CONCURRENT)
class RollingRestartTest {
  /** A node's keys are served again this soon after its ring has admitted it. */
  private static final Duration CATCH_UP = Duration.ofSeconds(2);

  private static final boolean FULL = Boolean.getBoolean("ringway.fullMatrix");

  private record Outage(long from, long to, Predicate<Door> doors) {
    boolean struck(Operation operation) {
      return operation.end() >= from && operation.start() <= to && doors.test(operation.door());
    }
  }

  private final Folder folder = Folder.create("restart");
  private final Map<String, RealServer> processes = new LinkedHashMap<>();
  private final List<Outage> outages = new ArrayList<>();
  private final int zooKeeper = Ports.free();
  private final Door firstRouter = Door.resp(Ports.free());
  private final int second = Ports.free();
  private final int third = Ports.free();
  private Load load;

  @AfterEach
  void end() {
    if (load != null) {
      load.close();
    }
    processes.forEach((name, each) -> folder.write(name + ".log", List.of(each.output())));
    processes.values().forEach(RealServer::close);
  }

  @Test
  void noKeyIsLostNoOldValueIsServedAndAClientThatReconnectsNeverFails() {
    RealServer node = startNode();
    List<String> pool =
        List.of(
            "timeout: 10s",
            "servers: ['%s', '127.0.0.1:%d', '127.0.0.1:%d']"
                .formatted(node.address(), second, third));
    RealServer up = startUp(pool);
    Router router =
        new Router(
            "router",
            folder,
            ServerKind.NODES,
            pool,
            List.of("--zookeeper", "127.0.0.1:" + zooKeeper));
    processes.put("router", router.process());
    router.awaitReady(0);
    Patience.await("the runs to be recorded")
        .until(() -> up.output().split("may restart warm", -1).length == 4);
    List<Door> doors = new ArrayList<>(router.doorsTo(0));
    doors.add(firstRouter);
    load = Load.seed(doors, 1);
    load.start();
    load.awaitAnswers(200);

    restartNodes(node, router);
    if (FULL) {
      restartNodes(up, router);
    }
    long from = load.now();
    stopInMidChange(router, node);
    if (FULL) {
      router.restart();
    }
    outages.add(new Outage(from, FULL ? load.now() : Long.MAX_VALUE, router::has));
    Patience.await("the change to end")
        .until(
            () ->
                processes.values().stream()
                    .anyMatch(each -> each.output().contains("the change is complete")));

    load.awaitAnswers(200);
    load.finish();
    assertThat(excused(load.verdict()).violations())
        .withFailMessage(() -> excused(load.verdict()) + "\nSee " + folder.path())
        .isEmpty();
    assertThat(processes.values())
        .noneMatch(each -> each.output().contains("Discarding") || each.output().contains("\tat "));
    assertThat(processes.values()).noneMatch(each -> each.output().contains("out of date"));
  }

  private void restartNodes(RealServer process, Router router) {
    long from = load.now();
    assertThat(process.terminate()).as(process.output()).isZero();
    assertThat(router.status().roles()).containsValue("restarting");
    process.restart();
    router.await("the nodes to be back", RingStatus::isCalm);
    outages.add(new Outage(from, load.now() + CATCH_UP.toNanos(), door -> true));
    awaitEndOfOutage();
  }

  private void stopInMidChange(Router router, RealServer node) {
    router.order("weight", "{\"server\": \"%s\", \"weight\": 2}".formatted(node.address()));
    router.await(
        "a change", status -> status.step() != null && status.step() != RingStatus.Step.PREPARE);
    Deque<Integer> ports =
        new ArrayDeque<>(List.of(router.doorsTo(0).get(0).port(), firstRouter.port()));
    CompletableFuture<Integer> exit = null;
    Jedis client = new Jedis("127.0.0.1", ports.element(), 60_000);
    // Enough counters for some to move. Each must be exact, although requests are sent again.
    for (int round = 1; exit == null || !exit.isDone(); round++) {
      for (int counter = 0; counter < 20; ) {
        try {
          assertThat(client.incr("counter" + counter)).isEqualTo(round);
          counter++;
        } catch (JedisConnectionException closed) {
          ports.remove();
          client.disconnect();
          client = new Jedis("127.0.0.1", ports.element(), 60_000);
        }
      }
      exit =
          exit != null
              ? exit
              : CompletableFuture.supplyAsync(
                  router.process()::terminate, work -> new Thread(work).start());
      load.awaitAnswers(20);
    }
    client.close();
    assertThat(exit.join()).isZero();
    assertThat(ports).containsExactly(firstRouter.port());
    assertThat(router.process().output()).doesNotContain("still moving");
  }

  private void awaitEndOfOutage() {
    Patience.await("the outage to end")
        .until(() -> load.now() > outages.get(outages.size() - 1).to());
  }

  /** The checker's clients never send a request again, and a cache deletes a failed write's key. */
  private Verdict excused(Verdict verdict) {
    Set<String> deleted =
        load.history().stream()
            .filter(each -> each.outcome() instanceof Outcome.Failed)
            .filter(
                each ->
                    each.request() instanceof Request.Set
                        || each.request() instanceof Request.Delete)
            .map(Operation::key)
            .collect(Collectors.toSet());
    return verdict
        .excusing(
            Set.of(Kind.FAILED_REQUEST, Kind.LOST_KEY),
            each -> outages.stream().anyMatch(outage -> outage.struck(each)))
        .excusing(Set.of(Kind.LOST_KEY, Kind.WRONG_ADD), each -> deleted.contains(each.key()));
  }

  private RealServer startNode() {
    int port = Ports.free();
    return start(
        "node",
        port,
        "--memcache-port",
        "" + port,
        "--memory",
        "32m",
        "--snapshot-dir",
        "" + folder.resolve("snapshots"));
  }

  private RealServer startUp(List<String> pool) {
    List<String> lines = new ArrayList<>(List.of("nodes:"));
    lines.add("  second: {listen: %d, memory: 32m}".formatted(second));
    lines.add("  third: {listen: %d, memory: 32m, snapshot_dir: third}".formatted(third));
    lines.addAll(List.of("pools:", "  main:", "    resp_listen: " + firstRouter.port()));
    pool.forEach(setting -> lines.add("    " + setting));
    int admin = Ports.free();
    return start(
        "up",
        admin,
        "--config",
        "" + folder.write("up.yaml", lines),
        "--warm-restart",
        "--data-dir",
        "" + folder.resolve("data"),
        "--zookeeper-port",
        "" + zooKeeper,
        "--admin-port",
        "" + admin);
  }

  private RealServer start(String command, int port, String... flags) {
    List<String> args = new ArrayList<>(List.of(command, "--threads", "1"));
    args.addAll(List.of(flags));
    RealServer process = RealServer.start(Jvms.ringway(args), port);
    processes.put(command, process);
    Patience.await(command + " to be ready")
        .until(() -> process.output().contains("Ringway is ready"));
    return process;
  }
}
