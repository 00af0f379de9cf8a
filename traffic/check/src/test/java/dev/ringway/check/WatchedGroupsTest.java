package dev.ringway.check;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.ringway.balance.Member;
import dev.ringway.testkit.Ports;
import dev.ringway.transport.EventLoops;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WatchedGroupsTest {
  private static final EventLoops LOOPS = EventLoops.start("test", 1);
  private static final Duration LONG = Duration.ofMinutes(1);
  private static final Check OFTEN =
      new Check(null, Duration.ofMillis(20), LONG, 0, Check.Mode.RECHECKING);
  private static final Check ASKING = new Check("/health", LONG, LONG);

  private final WatchedGroups groups = new WatchedGroups(LOOPS.loops().get(0));
  private final List<List<String>> heard = new CopyOnWriteArrayList<>();
  private final List<String> requestLines = new CopyOnWriteArrayList<>();
  private final List<ServerSocket> servers = new ArrayList<>();

  @AfterEach
  void stop() throws IOException {
    groups.close();
    for (ServerSocket server : servers) {
      server.close();
    }
  }

  @AfterAll
  static void stopLoops() {
    LOOPS.close();
  }

  private static Member<Target> member(String name, int port) {
    return new Member<>(name, 1, new Target(InetAddress.getLoopbackAddress(), port, false));
  }

  /** The kernel accepts its connections, and nobody answers them. */
  private Member<Target> listening(String name, int port) throws IOException {
    servers.add(new ServerSocket(port, 4096, InetAddress.getLoopbackAddress()));
    return member(name, port);
  }

  private Member<Target> answering(Supplier<String> answer) throws IOException {
    Member<Target> member = listening("web", Ports.free());
    ServerSocket server = servers.get(servers.size() - 1);
    new Thread(() -> serve(server, answer)).start();
    return member;
  }

  private void serve(ServerSocket server, Supplier<String> answer) {
    while (!server.isClosed()) {
      try (Socket client = server.accept()) {
        new BufferedReader(new InputStreamReader(client.getInputStream(), US_ASCII))
            .lines()
            .takeWhile(line -> !line.isEmpty())
            .forEach(requestLines::add);
        client.getOutputStream().write(answer.get().replace("~", "\r\n").getBytes(US_ASCII));
      } catch (IOException closed) {
        // The loop's condition decides.
      }
    }
  }

  private void watch(Check check, List<Member<Target>> members) {
    groups.watch(Map.of("app", GroupSpec.ofMembers(members).checkedBy(check)), this::hear);
  }

  private void hear(Map<String, GroupState> state) {
    heard.add(state.get("app").usable().stream().map(Member::name).toList());
  }

  private GroupState.Entry first() {
    return groups.state().get("app").backends().get(0);
  }

  @Test
  void theListenerHearsOnceOfEachChangeAndNeverOfABackendThatWasDeadFromTheStart()
      throws IOException {
    int late = Ports.free();
    watch(OFTEN, List.of(member("b", late), listening("a", Ports.free())));
    assertThat(heard).containsExactly(List.of("a"));
    listening("b", late);
    await().until(() -> heard.size() == 2);
    servers.get(0).close();
    await().until(() -> heard.size() == 3);
    servers.get(1).close();
    await().until(() -> heard.size() == 4);
    assertThat(heard)
        .containsExactly(List.of("a"), List.of("a", "b"), List.of("b"), List.of("a", "b"));
    assertThat(first().lastFailure()).isEqualTo("connection refused");
    assertThat(first().isAlive()).isFalse();
  }

  @Test
  void aReloadKeepsDrainingAndChecksNewAndMovedBackendsFirst() throws IOException {
    Member<Target> a = listening("a", Ports.free());
    Member<Target> b = listening("b", Ports.free());
    Check seldom = new Check(null, LONG, LONG);
    watch(seldom, List.of(a, b, listening("moves", Ports.free())));
    groups.setDraining((group, member) -> member.equals(a), true);
    watch(seldom, List.of(a, b, member("moves", Ports.free()), member("new", Ports.free())));
    assertThat(heard)
        .containsExactly(List.of("a", "b", "moves"), List.of("b", "moves"), List.of("b"));
  }

  @Test
  void everyBackendOfALargeGroupIsCheckedBeforeTheListenerHears() throws IOException {
    int port = listening("all", Ports.free()).target().port();
    watch(
        new Check(null, LONG, LONG),
        IntStream.range(0, 70).mapToObj(i -> member("b" + i, port)).toList());
    assertThat(groups.state().get("app").those(GroupState.Entry::isUp)).hasSize(70);
  }

  @Test
  void byDefaultTwoSilentChecksFitOneInterval() {
    Check prompt = Check.PROMPT;
    assertThat(prompt.timeout().multipliedBy(2).plus(prompt.recheckDelay()))
        .isLessThan(prompt.interval());
  }

  @Test
  void oneFailureIsForgivenIfTheRecheckPasses() throws IOException {
    Member<Target> web = answering(() -> requestLines.size() < 5 ? "" : "HTTP/1.1 204 X~~");
    watch(new Check("/", Duration.ofSeconds(2), LONG, 0, Check.Mode.RECHECKING), List.of(web));
    assertThat(first().isUp()).isTrue();
    assertThat(first().lastFailure()).contains("hung up");
  }

  @ParameterizedTest
  @CsvSource({
    "HTTP/1.1 200 OK~Content-Length: 2~~ok,",
    "HTTP/1.0 302 Found~~until the end,",
    "HTTP/1.1 103 Hints~~HTTP/1.1 204 X~~,",
    "HTTP/1.1 103 Hints~~HTTP/1.1 503 X~~, it answered 503",
    "HTTP/1.1 200 OK~Content-Length: 9~~half, it hung up before its answer was whole",
    "SSH-2.0~, 'its answer is not HTTP, or broke off'"
  })
  void aPathNeedsAWholeGoodAnswer(String answer, String flaw) throws IOException {
    Member<Target> web = answering(() -> answer);
    watch(ASKING, List.of(web));
    assertThat(first().lastFailure()).isEqualTo(flaw);
    assertThat(first().isUp()).isEqualTo(flaw == null);
    assertThat(first().isAlive()).isTrue();
    assertThat(requestLines).contains("GET /health HTTP/1.1", "host: " + web.target());
  }

  @Test
  void silenceFailsAPath() throws IOException {
    watch(new Check("/", LONG, Duration.ofMillis(50)), List.of(listening("mute", Ports.free())));
    assertThat(first().isUp()).isFalse();
  }

  @Test
  void aCheckMayHaveItsOwnPortOrBeOff() throws IOException {
    int port = listening("other", Ports.free()).target().port();
    watch(new Check(null, LONG, LONG, port, Check.Mode.STEADY), List.of(member("a", Ports.free())));
    assertThat(first().isUp()).isTrue();
    watch(Check.NONE, List.of(member("b", Ports.free())));
    assertThat(first().isUp()).isTrue();
    watch(OFTEN, List.of(member("without a port", 0)));
    assertThat(first().isUp()).isTrue();
  }

  @Test
  void aChangeThatTheListenerRefusesIsToldAgain() {
    AtomicBoolean refuses = new AtomicBoolean();
    groups.watch(
        Map.of("app", GroupSpec.ofMembers(List.of(member("a", 0))).checkedBy(OFTEN)),
        state -> {
          if (refuses.getAndSet(false)) {
            throw new IllegalStateException("not now");
          }
          hear(state);
        });
    synchronized (groups) {
      refuses.set(true);
      assertThatThrownBy(() -> groups.setDraining((group, member) -> true, true))
          .hasMessage("not now");
    }
    await().until(() -> heard.equals(List.of(List.of("a"), List.of())));
  }

  @Test
  void aReloadThatTheListenerRefusesIsUndone() {
    watch(OFTEN, List.of(member("a", 0)));
    groups.setDraining((group, member) -> true, true);
    Map<String, GroupSpec> next = Map.of("app", GroupSpec.ofMembers(List.of(member("b", 0))));
    assertThatThrownBy(
            () ->
                groups.watch(
                    next,
                    state -> {
                      throw new IllegalStateException("never");
                    }))
        .hasMessage("never");
    assertThat(first()).isEqualTo(new GroupState.Entry(member("a", 0), true, true, true, null));
  }
}
