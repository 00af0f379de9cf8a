package dev.ringway.ring.change.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ringway.ring.change.Lease;
import dev.ringway.ring.change.Party;
import dev.ringway.ring.change.View;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.function.Consumer;

/** The handover: one job at a time for each key, which moves the key before any command on it. */
final class HandoverModel {
  /** A job with no command only moves its key. */
  private record Job(String key, Command command, Consumer<Reply<Long>> caller) {}

  private final Party party;
  private final HandoverLinks links;
  private final Map<String, Queue<Job>> queues = new HashMap<>();
  private final Map<String, Long> epochOfRunningJob = new HashMap<>();

  HandoverModel(Party party, HandoverLinks links) {
    this.party = party;
    this.links = links;
  }

  void submit(Command command, Consumer<Reply<Long>> caller) {
    enqueue(new Job(command.key(), command, caller));
  }

  void move(String key, Runnable then) {
    enqueue(new Job(key, null, reply -> then.run()));
  }

  boolean hasJobsBefore(long epoch) {
    return epochOfRunningJob.values().stream().anyMatch(running -> running < epoch);
  }

  private void enqueue(Job job) {
    Queue<Job> queue = queues.computeIfAbsent(job.key(), unused -> new ArrayDeque<>());
    queue.add(job);
    if (queue.size() == 1) {
      start(job);
    }
  }

  private void start(Job job) {
    Lease lease = party.lease();
    View view = lease.view();
    epochOfRunningJob.put(job.key(), view.state().epoch());
    byte[] key = job.key().getBytes(UTF_8);
    int owner = view.ownerOf(key, 0, key.length);
    int source = view.sourceOf(key, 0, key.length);
    if (owner == View.NOBODY) {
      finish(job, Reply.failed());
      return;
    }
    String to = view.addressOf(owner);
    if (source == View.NOBODY) {
      runCommand(job, lease, to);
    } else {
      moveThenRun(job, lease, view.addressOf(source), to);
    }
  }

  private void moveThenRun(Job job, Lease lease, String from, String to) {
    String key = job.key();
    Runnable fail = () -> finish(job, Reply.failed());
    Consumer<Long> run = deleted -> runCommand(job, lease, to);
    Consumer<Long> delete = copied -> links.call(lease, from, n -> n.data.remove(key), run, fail);
    Consumer<Long> copy =
        value -> {
          if (value == null) {
            runCommand(job, lease, to);
          } else {
            links.call(lease, to, node -> node.data.putIfAbsent(key, value), delete, fail);
          }
        };
    links.call(lease, from, node -> node.data.get(key), copy, fail);
  }

  private void runCommand(Job job, Lease lease, String owner) {
    if (job.command() == null) {
      finish(job, Reply.of(null));
    } else {
      links.call(
          lease,
          owner,
          node -> job.command().runOn(node.data),
          value -> finish(job, Reply.of(value)),
          () -> finish(job, Reply.failed()));
    }
  }

  private void finish(Job job, Reply<Long> reply) {
    epochOfRunningJob.remove(job.key());
    Queue<Job> queue = queues.get(job.key());
    queue.remove();
    Job next = queue.peek();
    job.caller().accept(reply);
    if (next != null) {
      start(next);
    }
  }
}
