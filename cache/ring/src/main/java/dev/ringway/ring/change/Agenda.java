package dev.ringway.ring.change;

import dev.ringway.ring.Server;
import dev.ringway.ring.change.Task.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The tasks of one epoch. Nothing carries over to the next, so no result can be out of date. */
final class Agenda {
  private final RingState state;
  private final List<String> addresses;
  private final Outwait outwait;
  private final Map<Task, Long> runningSince = new HashMap<>();
  private final Set<Task> done = new HashSet<>();
  private final List<Task> toStart = new ArrayList<>();

  Agenda(RingState state) {
    this.state = state;
    addresses = state.servers().stream().map(Server::address).distinct().toList();
    outwait = new Outwait(state);
  }

  long epoch() {
    return state.epoch();
  }

  List<String> addresses() {
    return addresses;
  }

  /** Whether no lease of an earlier epoch holds any more. */
  boolean isSettled() {
    return outwait.isOver();
  }

  void tendMarkers(Set<String> failed, long now) {
    for (String address : addresses) {
      if (failed.contains(address)) {
        continue;
      }
      if (outwait.needsMark(address)) {
        start(new Task(Kind.MARK, address, epoch()), now);
      } else if (outwait.needsConfirming(address, now)) {
        start(new Task(Kind.CONFIRM, address, epoch()), now);
      }
    }
  }

  /** Returns whether the task is done, and otherwise sees that it runs. */
  boolean require(Kind kind, String address, long now) {
    Task task = new Task(kind, address, epoch());
    boolean isDone = done.contains(task);
    if (!isDone) {
      start(task, now);
    }
    return isDone;
  }

  List<Task> takeTasksToStart() {
    List<Task> tasks = List.copyOf(toStart);
    toStart.clear();
    return tasks;
  }

  void report(Task task, boolean succeeded, long now) {
    Long started = runningSince.remove(task);
    if (started == null) {
      return;
    }
    if (!succeeded) {
      if (task.kind() == Kind.CONFIRM) {
        outwait.lost(task.address());
      }
      return;
    }
    switch (task.kind()) {
      case MARK -> outwait.marked(task.address(), now);
      case CONFIRM -> outwait.confirmed(task.address(), started);
      default -> done.add(task);
    }
  }

  private void start(Task task, long now) {
    if (runningSince.putIfAbsent(task, now) == null) {
      toStart.add(task);
    }
  }
}
