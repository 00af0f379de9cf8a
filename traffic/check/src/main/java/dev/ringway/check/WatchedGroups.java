package dev.ringway.check;

import dev.ringway.balance.Member;
import dev.ringway.transport.Loop;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Named groups under checks, and one listener that is told of each change of health, weight or
 * draining.
 *
 * <ul>
 *   <li>The listener never hears of a backend before that backend's first verdict.
 *   <li>It is called one call at a time and never on a loop, so it may block. Changes that happen
 *       meanwhile come in one call.
 *   <li>If it throws, it is called again after the next check.
 * </ul>
 *
 * <p>The methods are for any thread but the loop.
 */
public final class WatchedGroups implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(WatchedGroups.class);

  private record Setup(Map<String, GroupSpec> specs, Consumer<Map<String, GroupState>> listener) {}

  private final Loop loop;

  /** One waiting task is enough, since it reads the newest state. */
  private final ThreadPoolExecutor notifier =
      new ThreadPoolExecutor(
          1,
          1,
          0,
          TimeUnit.SECONDS,
          new ArrayBlockingQueue<>(1),
          WatchedGroups::newThread,
          new ThreadPoolExecutor.DiscardPolicy());

  private volatile Map<String, WatchedGroup> groups = Map.of();
  private Setup setup = new Setup(Map.of(), nobody -> {});
  private @Nullable List<GroupState> told;
  private boolean isListenerFailing;

  /** The checks run on this loop. */
  public WatchedGroups(Loop loop) {
    this.loop = loop;
  }

  private static Thread newThread(Runnable task) {
    Thread thread = new Thread(task, "ringway-backends");
    thread.setDaemon(true);
    return thread;
  }

  /**
   * Starts, or takes new settings: waits for the first verdict on each new backend, and calls the
   * listener. A backend that keeps its name keeps its health and its draining. If the listener
   * throws, so does this, and the earlier groups and listener are back.
   */
  public synchronized void watch(
      Map<String, GroupSpec> specs, Consumer<Map<String, GroupState>> listener) {
    if (notifier.isShutdown()) {
      throw new IllegalArgumentException("the balancer is shutting down; start it again");
    }
    Setup earlier = setup;
    Map<String, GroupState> before = state();
    follow(new Setup(new LinkedHashMap<>(specs), listener));
    try {
      tellOfChange();
    } catch (RuntimeException refused) {
      follow(earlier);
      markDraining((group, member) -> drains(before.get(group), member), true);
      throw refused;
    }
  }

  private void follow(Setup next) {
    Map<String, WatchedGroup> leaving = new LinkedHashMap<>(groups);
    Map<String, WatchedGroup> staying = new LinkedHashMap<>();
    List<CompletableFuture<Void>> verdicts = new ArrayList<>();
    next.specs.forEach(
        (name, spec) -> {
          WatchedGroup known = leaving.remove(name);
          WatchedGroup group =
              known != null ? known : new WatchedGroup(name, spec, loop, this::afterCheck);
          staying.put(name, group);
          verdicts.add(group.follow(spec));
        });
    leaving.values().forEach(WatchedGroup::close);
    groups = staying;
    setup = next;
    told = null;
    verdicts.forEach(CompletableFuture::join);
  }

  /** The groups by name, in the order that they were given in. */
  public Map<String, GroupState> state() {
    Map<String, GroupState> state = new LinkedHashMap<>();
    groups.forEach((name, group) -> state.put(name, group.state()));
    return Collections.unmodifiableMap(state);
  }

  /**
   * Returns once the listener has been told, and throws what that throws.
   *
   * @param which takes the name of a group and one of its members
   */
  public synchronized void setDraining(BiPredicate<String, Member<Target>> which, boolean drains) {
    markDraining(which, drains);
    tellOfChange();
  }

  private static boolean drains(@Nullable GroupState group, Member<Target> member) {
    return group != null && group.those(GroupState.Entry::isDraining).contains(member);
  }

  private void markDraining(BiPredicate<String, Member<Target>> which, boolean drains) {
    groups.forEach(
        (name, group) ->
            group.backends().stream()
                .filter(backend -> which.test(name, backend.member()))
                .forEach(backend -> backend.setDraining(drains)));
  }

  private void afterCheck() {
    notifier.execute(this::tellOrLog);
  }

  private synchronized void tellOrLog() {
    try {
      tellOfChange();
      isListenerFailing = false;
    } catch (RuntimeException failure) {
      if (!isListenerFailing) {
        LOG.error("A change of backends failed, and is tried again: {}", failure.getMessage());
      }
      isListenerFailing = true;
    }
  }

  private void tellOfChange() {
    Map<String, GroupState> state = state();
    List<GroupState> news = state.values().stream().map(GroupState::withoutFailures).toList();
    if (!news.equals(told) && !notifier.isShutdown()) {
      told = null;
      setup.listener.accept(state);
      told = news;
    }
  }

  /** Ends the checks. Once it returns, the listener is not called again. */
  @Override
  public void close() {
    notifier.shutdown();
    // Ends a wait for verdicts, which holds the lock.
    groups.values().forEach(WatchedGroup::close);
    synchronized (this) {
      groups.values().forEach(WatchedGroup::close);
    }
  }
}
