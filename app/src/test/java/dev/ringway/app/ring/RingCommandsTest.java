package dev.ringway.app.ring;

import static dev.ringway.app.admin.ScriptedRing.CALM;
import static dev.ringway.app.admin.ScriptedRing.begun;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.ringway.app.admin.AdminPorts;
import dev.ringway.app.admin.AdminServer;
import dev.ringway.app.admin.RingApi;
import dev.ringway.app.admin.ScriptedRing;
import dev.ringway.app.cli.AdminClient;
import dev.ringway.app.cli.Waiting;
import dev.ringway.app.input.Failure;
import dev.ringway.handover.survey.Plan;
import dev.ringway.ring.change.Change;
import dev.ringway.ring.change.Changes;
import dev.ringway.ring.change.RingState;
import dev.ringway.ring.change.Step;
import dev.ringway.testkit.Ports;
import dev.ringway.transport.Address;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import picocli.CommandLine;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RingCommandsTest {
  private static final RingState ADDING = Changes.add(CALM, ScriptedRing.server("d\033", 4));
  private static final RingState MOVING =
      new RingState(
          CALM.cluster(),
          4,
          CALM.members(),
          "x@h:1",
          new Change(ADDING.destination(), Step.MOVE, false),
          Set.of());
  private static final RingState GOING_BACK = Changes.abort(MOVING);
  private static final RingState GROWN =
      new RingState(CALM.cluster(), 7, ADDING.destination(), "x@h:1", null, Set.of());
  private static final RingState BACK =
      new RingState(CALM.cluster(), 7, CALM.members(), "x@h:1", null, Set.of());

  private final int port = Ports.free();
  private final StringWriter out = new StringWriter();
  private final List<AdminServer> servers = new ArrayList<>();

  @AfterEach
  void stop() {
    servers.forEach(AdminServer::close);
  }

  @Test
  void aChangeIsFollowedFromARouterThatLagsUntilItIsComplete() throws IOException {
    serve(CALM, ADDING, MOVING, MOVING, GROWN);
    assertThat(watcher(false).reaches(begun(ADDING))).isTrue();
    assertThat(out.toString().lines())
        .containsSubsequence(
            "Waiting: d is full",
            "[####------------] move, 2,500 of 10,000 keys, 100/s, 1m 15s left")
        .hasSize(3);
  }

  @Test
  void anAbortedChangeFailsOnceItsKeysAreBack() throws IOException {
    serve(MOVING, GOING_BACK, BACK);
    assertThat(watcher(true).reaches(begun(ADDING))).isFalse();
    assertThat(out.toString()).contains("going back").endsWith("\r\033[K").containsOnlyOnce("\n");
  }

  @Test
  void anAbortWaitsUntilTheRingIsBack() throws IOException {
    serve(GOING_BACK, BACK);
    assertThat(watcher(false).reaches(begun(GOING_BACK))).isTrue();
    assertThat(out.toString()).contains("going back");
  }

  @Test
  void aCommandWithATimeoutGivesUpAndSaysThatTheChangeGoesOn() throws IOException {
    serve(MOVING);
    Waiting waiting = CommandLine.populateCommand(new Waiting(), "--timeout", "1ms");
    Watcher hasty =
        new Watcher(
            watcher(false).client(), watcher(false).display(), waiting.begin("It goes on."));
    assertThatThrownBy(() -> hasty.reaches(begun(ADDING)))
        .hasMessageContaining("It goes on.")
        .extracting("failure")
        .isEqualTo(Failure.TIMED_OUT);
  }

  @Test
  void aLaterChangeIsNotWaitedFor() throws IOException {
    serve(Changes.remove(GROWN, "a"));
    assertThat(watcher(false).reaches(begun(ADDING))).isTrue();
  }

  @Test
  void aRouterThatIsRestartedIsWaitedFor() throws IOException {
    var reached = CompletableFuture.supplyAsync(() -> watcher(false).reaches(begun(ADDING)));
    await().until(() -> out.toString().contains("The change goes on"));
    serve(GROWN);
    assertThat(reached.join()).isTrue();
  }

  @Test
  void statusShowsEveryPoolAndAChangeAsksForOne() throws Exception {
    serve(List.of(new ScriptedRing(MOVING).api("main"), new ScriptedRing(CALM).api("other")));
    run("status");
    assertThat(out.toString())
        .contains("Pool 'main'", "Pool 'other'", "x@h:1 (this router)", "waiting: d is full")
        .containsPattern("d\\? +127.0.0.1:4 +1 +0.0% -> 2[45]\\.\\d% +silent +joining");
    assertThatThrownBy(() -> run("remove", "a")).hasMessageContainingAll("--pool", "main, other");
    assertThatThrownBy(() -> run("remove", "a", "--pool", "other"))
        .hasMessageContaining("--zookeeper");
  }

  @Test
  void mistakesAreNamedBeforeAnyRouterIsAsked() {
    assertThatThrownBy(() -> run("status"))
        .hasMessageContainingAll("Nothing listens", ":" + port, "--admin");
    assertThatThrownBy(() -> run("weight", "a")).hasMessageContaining("WEIGHT or --weight");
    assertThatThrownBy(() -> run("apply", "f", "--config", "g"))
        .hasMessageContaining("FILE or --config");
    assertThatThrownBy(() -> run("plan", "add")).hasMessageContaining("say what to plan");
    assertThatThrownBy(() -> run("plan", "a", "b")).hasMessageContaining("not one change");
    assertThatThrownBy(() -> run("rate", "fast")).hasMessageContaining("'unlimited'");
  }

  @Test
  void aPlanGivesKeysBytesShareAndTime() {
    Plan plan =
        new Plan(1_000_000, List.of(new Plan.Transfer("a", "d", 250_000, 3 << 19)), List.of());
    assertThat(PlanText.transfers(plan))
        .containsExactly("FROM  TO  KEYS     BYTES", "a     d   250,000  1.5 MiB");
    assertThat(PlanText.summary(plan, 20_000))
        .contains("250,000 of 1,000,000 keys (25.0%)", "about 13s");
    assertThat(PlanText.summary(plan, 0)).doesNotContain("about");
  }

  private void serve(RingState... states) throws IOException {
    serve(List.of(new ScriptedRing(states).api("main")));
  }

  private void serve(List<RingApi> pools) throws IOException {
    servers.add(AdminPorts.serve(port, pools));
  }

  /** The first router that it asks is dead. */
  private Watcher watcher(boolean terminal) {
    return new Watcher(
        new RingClient(
            new AdminClient(List.of(Address.loopback(Ports.free()), Address.loopback(port)))),
        new ProgressDisplay(new PrintWriter(out), terminal),
        new Waiting().begin(""));
  }

  private void run(String... args) {
    List<String> all = new ArrayList<>(List.of(args));
    all.addAll(List.of("--admin", "127.0.0.1:" + port));
    CommandLine ring = new CommandLine(new RingCommand()).setOut(new PrintWriter(out));
    ((Runnable) ring.parseArgs(all.toArray(String[]::new)).subcommand().commandSpec().userObject())
        .run();
  }
}
