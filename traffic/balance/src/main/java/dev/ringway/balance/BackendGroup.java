package dev.ringway.balance;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Backends that serve the same thing, and the choice among them. Safe on any thread. */
public final class BackendGroup<T> {
  public static final int MAX_BACKENDS = 1024;

  /** One configuration. The backends are in name order, so the order of a list changes nothing. */
  private record Setup<T>(
      Strategy strategy,
      List<Backend<T>> backends,
      Map<String, Backend<T>> byId,
      @Nullable KeyedChooser<T> keyed) {}

  private final LongSupplier clock;
  private final Chooser<T> chooser;
  private volatile Setup<T> setup = new Setup<>(Strategy.WEIGHTED, List.of(), Map.of(), null);

  /**
   * @throws IllegalArgumentException with a message for the user, if the members cannot form a
   *     group
   */
  public BackendGroup(Strategy strategy, HealthRules rules, List<Member<T>> members) {
    this(strategy, rules, members, System::nanoTime, ThreadLocalRandom::current);
  }

  BackendGroup(
      Strategy strategy,
      HealthRules rules,
      List<Member<T>> members,
      LongSupplier clock,
      Supplier<RandomGenerator> random) {
    this.clock = clock;
    chooser = new Chooser<>(random);
    reconfigure(strategy, rules, members);
  }

  /** A member that keeps its name keeps its health and its requests. A new one starts slowly. */
  public synchronized void reconfigure(
      Strategy strategy, HealthRules rules, List<Member<T>> members) {
    List<Member<T>> ordered = inNameOrder(members);
    Map<String, Backend<T>> known =
        setup.backends().stream()
            .collect(Collectors.toMap(backend -> backend.member().name(), backend -> backend));
    List<Backend<T>> backends = new ArrayList<>();
    for (Member<T> member : ordered) {
      Backend<T> backend =
          known.containsKey(member.name())
              ? known.get(member.name())
              : new Backend<>(member, rules, known.isEmpty(), clock);
      backend.reconfigure(member, rules);
      backends.add(backend);
    }
    boolean isKeyed = strategy == Strategy.HASH || strategy == Strategy.BOUNDED_HASH;
    setup =
        new Setup<>(
            strategy,
            List.copyOf(backends),
            backends.stream().collect(Collectors.toMap(Backend::id, backend -> backend)),
            isKeyed ? new KeyedChooser<>(backends) : null);
  }

  /**
   * Sorts the members of a group.
   *
   * @throws IllegalArgumentException with a message for the user, if they cannot form one
   */
  public static <T> List<Member<T>> inNameOrder(List<Member<T>> members) {
    if (members.isEmpty() || members.size() > MAX_BACKENDS) {
      throw new IllegalArgumentException(
          "a group has %d backends; list 1 to %d".formatted(members.size(), MAX_BACKENDS));
    }
    Map<String, Member<T>> byName = new TreeMap<>();
    for (Member<T> member : members) {
      if (byName.put(member.name(), member) != null) {
        throw new IllegalArgumentException(
            "the backend %s is listed twice; remove one, or give it more weight"
                .formatted(member.name()));
      }
    }
    return List.copyOf(byName.values());
  }

  /** All of them, in name order. */
  public List<Backend<T>> backends() {
    return setup.backends();
  }

  /**
   * Returns the backend that a sticky cookie names, even if it drains or is busy; null if it is
   * down or gone.
   */
  public @Nullable Backend<T> stuckTo(String id) {
    Backend<T> backend = setup.byId().get(id);
    return backend != null && backend.keepsItsClients() ? backend : null;
  }

  /**
   * Chooses among the backends that are up and not yet tried. If there is none, it chooses among
   * those that are down, since they may work and a refusal cannot.
   *
   * @param key what the hashing strategies hash. Without one they take weighted turns
   * @return null if every backend drains or was tried
   */
  public @Nullable Backend<T> choose(byte @Nullable [] key, Collection<Backend<T>> tried) {
    Setup<T> current = setup;
    long now = clock.getAsLong();
    List<Backend<T>> candidates =
        those(
            current.backends(),
            backend -> backend.stateAt(now) == Backend.State.UP && !tried.contains(backend));
    if (candidates.isEmpty()) {
      candidates =
          those(current.backends(), backend -> !backend.isDraining() && !tried.contains(backend));
    }
    if (candidates.size() <= 1) {
      return candidates.isEmpty() ? null : candidates.get(0);
    }
    KeyedChooser<T> keyed = current.keyed();
    if (keyed != null && key != null) {
      return current.strategy() == Strategy.HASH
          ? keyed.byKey(key, candidates)
          : keyed.byKeyWithinLoad(key, candidates, now);
    }
    return switch (current.strategy()) {
      case ROUND_ROBIN -> chooser.inTurn(candidates, now);
      case WEIGHTED, HASH, BOUNDED_HASH -> chooser.inWeightedTurn(candidates, now);
      case RANDOM -> chooser.atRandom(candidates, now);
      case LEAST_CONNECTIONS -> chooser.leastBusy(candidates, now);
      case LATENCY -> chooser.quickerOfTwo(candidates, now);
    };
  }

  /** Copies nothing in the usual case, that all qualify. */
  private static <T> List<Backend<T>> those(List<Backend<T>> all, Predicate<Backend<T>> qualifies) {
    for (int i = 0; i < all.size(); i++) {
      if (!qualifies.test(all.get(i))) {
        return all.stream().filter(qualifies).toList();
      }
    }
    return all;
  }
}
