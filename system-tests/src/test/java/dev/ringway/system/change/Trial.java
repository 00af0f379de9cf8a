package dev.ringway.system.change;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.testkit.history.Door;
import dev.ringway.testkit.history.Load;
import dev.ringway.testkit.history.Operation;
import dev.ringway.testkit.history.Outcome;
import dev.ringway.testkit.history.Request;
import dev.ringway.testkit.history.Verdict;
import dev.ringway.testkit.history.Violation.Kind;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * The clients of one scenario, on fresh keys, and the judgement of what they saw. Every promise
 * must hold, except where the scenario names an excuse. None excuses an old or a foreign value.
 */
final class Trial implements AutoCloseable {
  private static final int OPERATIONS_BEFORE = 100;
  private static final int OPERATIONS_AFTER = 200;

  private final Cluster cluster;
  private final long seed;
  private final int database;
  private final Load load;
  private final Map<String, String> firstOwners;
  private final List<UnaryOperator<Verdict>> excuses = new ArrayList<>();
  private Map<String, String> lastOwners;

  Trial(Cluster cluster, List<Router> routers, long seed) {
    this.cluster = cluster;
    this.seed = seed;
    database = cluster.kind().databaseFor(seed);
    load =
        Load.seed(routers.stream().flatMap(each -> each.doorsTo(database).stream()).toList(), seed);
    firstOwners = owners();
    assertThat(firstOwners).as("%s", load.verdict()).hasSameSizeAs(load.keys().all());
    load.start();
    load.awaitAnswers(OPERATIONS_BEFORE);
  }

  Load load() {
    return load;
  }

  /** Returns the server that held the key when the clients started. */
  String firstOwnerOf(String key) {
    return firstOwners.get(key);
  }

  /** Whether the key is elsewhere in the end, or gone. Only an excuse can ask that. */
  boolean mayHaveMoved(Operation operation) {
    return !firstOwnerOf(operation.key()).equals(lastOwners.get(operation.key()));
  }

  /** Lets these operations fail, with the rest of their requests, and in a cache lets them miss. */
  void excuseOutage(Predicate<Operation> struck) {
    excuses.add(
        verdict -> {
          Set<Long> requests =
              load.history().stream().filter(struck).map(Operation::start).collect(toSet());
          return verdict.excusing(
              EnumSet.of(Kind.FAILED_REQUEST), each -> requests.contains(each.start()));
        });
    if (cluster.kind().isCache()) {
      excuses.add(verdict -> verdict.excusing(EnumSet.of(Kind.LOST_KEY), struck));
    }
  }

  /**
   * A cache sends a delete after a set or delete that failed, so the key may be lost. The failure
   * needs an excuse of its own.
   */
  private Verdict excuseDeletesAfterFailedWrites(Verdict verdict) {
    Map<String, Long> firstFailures =
        load.history().stream()
            .filter(each -> each.outcome() instanceof Outcome.Failed)
            .filter(
                each ->
                    each.request() instanceof Request.Set
                        || each.request() instanceof Request.Delete)
            .collect(toMap(Operation::key, Operation::start, Math::min));
    return verdict.excusing(
        EnumSet.of(Kind.LOST_KEY, Kind.WRONG_ADD),
        each -> each.end() > firstFailures.getOrDefault(each.key(), Long.MAX_VALUE));
  }

  /** Lets these keys vanish, so that an add may win again and a counter start again. */
  void excuseLossOf(Predicate<String> keys) {
    Set<Kind> kinds = EnumSet.of(Kind.LOST_KEY, Kind.WRONG_ADD, Kind.WRONG_COUNT);
    excuses.add(verdict -> verdict.excusing(kinds, each -> keys.test(each.key())));
  }

  /**
   * Waits for the ring to calm down, stops the clients and judges their history.
   *
   * @return where the keys that no client touched were at first, and are now
   */
  Moves judge() {
    cluster.awaitCalm();
    load.awaitAnswers(OPERATIONS_AFTER);
    load.finish();
    lastOwners = owners();
    for (String address : cluster.members()) {
      load.readExpiry(
          doorOf(address),
          load.keys().all().stream().filter(key -> address.equals(lastOwners.get(key))).toList());
    }
    Verdict verdict = load.verdict();
    cluster.folder().write("verdict-" + seed, List.of(verdict.toString()));
    for (UnaryOperator<Verdict> excuse : excuses) {
      verdict = excuse.apply(verdict);
    }
    if (cluster.kind().isCache()) {
      verdict = excuseDeletesAfterFailedWrites(verdict);
    }
    if (!verdict.violations().isEmpty()) {
      cluster.folder().write("history", load.history().stream().map(Operation::toString).toList());
    }
    assertThat(verdict.violations()).withFailMessage("%s", verdict).isEmpty();
    load.deleteKeys();
    return new Moves(
        load.keys().untouched().stream()
            .map(key -> new Moves.Move(firstOwners.get(key), lastOwners.get(key)))
            .filter(move -> !move.from().equals(move.to()))
            .toList());
  }

  @Override
  public void close() {
    load.close();
  }

  /** Asks the servers themselves. A second copy of a key is an old value in waiting. */
  private Map<String, String> owners() {
    Map<String, String> owners = new HashMap<>();
    for (String address : cluster.servers().keySet()) {
      for (String key : load.keysOn(doorOf(address))) {
        assertThat(owners.put(key, address)).as("besides %s, %s is on", address, key).isNull();
      }
    }
    return owners;
  }

  private Door doorOf(String address) {
    return cluster.kind().doorOf(cluster.servers().get(address), database);
  }
}
