package dev.ringway.system.soak;

import dev.ringway.system.change.RingStatus;
import dev.ringway.system.soak.Event.Kind;
import dev.ringway.testkit.Finished;
import dev.ringway.testkit.Programs;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Watches the ring and gives orders, through the routers' admin API. Safe to share. */
final class Operator {
  private static final int FEWEST_SERVERS = 3;
  private static final Duration BETWEEN_TRIES = Duration.ofSeconds(1);

  /** Keys a second: from a move that faults overlap to one that outruns the clients. */
  private static final List<Integer> RATES = List.of(60, 200, 20_000);

  private record Answer(int status, String body) {}

  private final Path curl = Programs.require("curl");
  private final Site site;
  private final Journal journal;
  private final Chronicle chronicle;
  private final boolean isStore;
  private final SplittableRandom random;
  private int looks;

  Operator(Site site, Backend backend, Chronicle chronicle, Journal journal, long seed) {
    this.site = site;
    this.chronicle = chronicle;
    this.journal = journal;
    isStore = !backend.kind.isCache();
    random = new SplittableRandom(seed);
  }

  /** Asks the routers in turn, and wipes a store's server that has come back with old data. */
  void look() {
    String router = Site.ROUTERS.get(looks++ % Site.ROUTERS.size());
    Optional<RingStatus> status = status(router);
    if (isStore && status.isPresent()) {
      status.get().health().entrySet().stream()
          .filter(server -> server.getValue().equals("old_data"))
          .forEach(old -> post(router, "wipe", "{\"server\":\"%s\"}".formatted(old.getKey())));
    }
  }

  /** Returns the answers of the routers that give one. */
  List<RingStatus> statuses() {
    return Site.ROUTERS.stream().flatMap(router -> status(router).stream()).toList();
  }

  /** Returns the router that led when last seen. */
  String leader() {
    String handover = String.valueOf(chronicle.latest().leader());
    return Site.ROUTERS.stream()
        .filter(router -> handover.contains("@" + Site.ipOf(router) + ":"))
        .findAny()
        .orElse(Site.ROUTERS.get(0));
  }

  /** Repeats an order until it is accepted or the time is up, and returns which. */
  boolean order(Kind kind, Duration patience) {
    long deadline = journal.now() + patience.toNanos();
    while (!tryOrder(kind)) {
      if (journal.now() > deadline) {
        return false;
      }
      LockSupport.parkNanos(BETWEEN_TRIES.toNanos());
    }
    return true;
  }

  private boolean tryOrder(Kind kind) {
    String router = pick(Site.ROUTERS);
    RingStatus ring = status(router).orElse(null);
    if (ring == null || (kind == Kind.ABORT) == (ring.step() == null)) {
      return false;
    }
    if (kind == Kind.ABORT) {
      return post(router, "abort", "{}");
    }
    List<String> in = List.copyOf(ring.roles().keySet());
    List<String> spare =
        Site.SERVERS.stream().map(Site::addressOf).filter(each -> !in.contains(each)).toList();
    String change = "{\"server\":\"%s\",\"wipe\":true,\"rate\":" + pick(RATES) + "%s}";
    if (kind == Kind.REWEIGHT) {
      return post(
          router, "weight", change.formatted(pick(in), ",\"weight\":" + pick(List.of(1, 2, 3))));
    }
    boolean grows = kind == Kind.ADD ? !spare.isEmpty() : in.size() <= FEWEST_SERVERS;
    return post(router, grows ? "add" : "remove", change.formatted(pick(grows ? spare : in), ""));
  }

  private Optional<RingStatus> status(String router) {
    Optional<RingStatus> status =
        Optional.of(request(router, "/ring", null))
            .filter(answer -> answer.status() == 200)
            .map(answer -> RingStatus.parse(answer.body()));
    status.ifPresent(chronicle::see);
    return status;
  }

  private boolean post(String router, String action, String json) {
    Answer answer = request(router, "/ring/" + action, json);
    String order = "%s %s at %s".formatted(action, json, router);
    if (answer.status() == 200) {
      journal.note(order);
    } else {
      journal.append(
          "refusals.txt", List.of("%.1f s %s: %s".formatted(journal.now() / 1e9, order, answer)));
    }
    return answer.status() == 200;
  }

  /** The API is on the router's own loopback. Status 0 stands for no answer. */
  private Answer request(String router, String path, @Nullable String json) {
    List<String> command = new ArrayList<>(List.of("" + curl, "-q", "-s", "--noproxy", "*"));
    command.addAll(List.of("--max-time", json == null ? "3" : "30", "-w", "%{stderr}%{http_code}"));
    if (json != null) {
      command.addAll(List.of("-H", "Content-Type: application/json", "-d", json));
    }
    command.add("http://127.0.0.1:" + Site.ADMIN_PORT + path);
    Finished run =
        Finished.run(site.member(router).place().host().inside(new ProcessBuilder(command)));
    Answer answer =
        new Answer(run.exitCode() == 0 ? Integer.parseInt(run.err()) : 0, run.out().strip());
    if (answer.status() == 500) {
      journal.fail("%s answered %s with %s".formatted(router, path, answer));
    }
    return answer;
  }

  private synchronized <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
