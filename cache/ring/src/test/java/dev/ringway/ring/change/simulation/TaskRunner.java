package dev.ringway.ring.change.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ringway.ring.change.Lease;
import dev.ringway.ring.change.Leftovers;
import dev.ringway.ring.change.Task;
import dev.ringway.ring.change.View;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Does what each {@link Task.Kind} says. */
final class TaskRunner {
  private final Host host;
  private final Membership membership;
  private final HandoverLinks links;
  private final HandoverModel handover;
  private final Map<Task, NodeModel.Marker> written = new HashMap<>();
  private final List<Task> touchingKeys = new ArrayList<>();

  TaskRunner(Host host, Membership membership, HandoverLinks links, HandoverModel handover) {
    this.host = host;
    this.membership = membership;
    this.links = links;
    this.handover = handover;
  }

  void run(Task task, Consumer<Boolean> report) {
    Lease lease = membership.party.lease();
    Task mark = new Task(Task.Kind.MARK, task.address(), task.epoch());
    switch (task.kind()) {
      case MARK ->
          membership.markers.write(
              task.address(),
              lease,
              true,
              marker -> {
                written.put(mark, marker);
                report.accept(marker != null);
              });
      case CONFIRM -> {
        NodeModel.Marker expected = written.get(mark);
        membership.markers.call(
            task.address(),
            node -> node.marker,
            found -> report.accept(found != null && found.token() == expected.token()));
      }
      default -> runOnKeys(task, lease, report);
    }
  }

  private void runOnKeys(Task task, Lease lease, Consumer<Boolean> report) {
    boolean isEarly =
        handover.hasJobsBefore(task.epoch())
            || touchingKeys.stream().anyMatch(other -> other.epoch() < task.epoch());
    if (isEarly && host.world.bug != Bug.TASK_OVERTAKES_JOBS) {
      report.accept(false);
      return;
    }
    touchingKeys.add(task);
    Consumer<Boolean> end =
        succeeded -> {
          touchingKeys.remove(task);
          report.accept(succeeded);
        };
    links.call(
        lease,
        task.address(),
        node -> firstRequest(task, node),
        keys -> {
          switch (task.kind()) {
            case CLEAN -> clean(task.address(), lease, keys, end);
            case SWEEP -> sweep(task.address(), lease.view(), keys, end);
            default -> end.accept(true);
          }
        },
        () -> end.accept(false));
  }

  /** Returns a listing of the keys. */
  private List<String> firstRequest(Task task, NodeModel node) {
    Bug bug = host.world.bug;
    boolean empties = task.kind() == Task.Kind.EMPTY;
    boolean cutsOff = empties || task.kind() == Task.Kind.CUT_OFF;
    if (cutsOff && host.world.canCutOff && bug != Bug.NO_CUT_OFF) {
      node.host.endConnections(connection -> connection.announcedEpoch < task.epoch());
    }
    if (empties && bug != Bug.LEFTOVERS_STAY) {
      node.data.clear();
      node.marker = null;
    }
    return List.copyOf(node.data.keySet());
  }

  private void clean(String address, Lease lease, List<String> keys, Consumer<Boolean> end) {
    Leftovers leftovers = new Leftovers(lease.view());
    List<String> doomed =
        keys.stream()
            .filter(key -> leftovers.include(address, key.getBytes(UTF_8), 0, key.length()))
            .toList();
    links.call(
        lease,
        address,
        node -> node.data.keySet().removeAll(doomed),
        removed -> end.accept(true),
        () -> end.accept(false));
  }

  /** Moves one key a pass, which makes the step last as a rate limit would. */
  private void sweep(String address, View view, List<String> keys, Consumer<Boolean> end) {
    for (String key : keys) {
      int source = view.sourceOf(key.getBytes(UTF_8), 0, key.length());
      if (source != View.NOBODY && view.addressOf(source).equals(address)) {
        handover.move(key, () -> {});
        host.after(host.world.between(10, 300), () -> end.accept(false));
        return;
      }
    }
    end.accept(true);
  }
}
