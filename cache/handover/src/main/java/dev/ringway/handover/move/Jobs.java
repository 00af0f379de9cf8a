package dev.ringway.handover.move;

import dev.ringway.pool.ServerLink;
import dev.ringway.protocol.Protocol;
import dev.ringway.ring.Server;
import dev.ringway.ring.change.Lease;
import dev.ringway.ring.change.View;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The handover's work on keys in one epoch, over links of its own.
 *
 * <ul>
 *   <li>Jobs start in order, and only once all that earlier epochs began has been answered.
 *   <li>A key has one move at a time. Whoever asks meanwhile shares it, which is right since nobody
 *       writes to a source in this step.
 *   <li>The source is deleted only after the destination confirms the copy.
 * </ul>
 */
public final class Jobs {
  private static final String NEW_EPOCH = "the ring has moved on";

  private final Handover handover;
  private final Lease lease;
  private final View view;
  private final Protocol protocol;
  private final Map<String, Map<Integer, ServerLink>> linksByAddress = new HashMap<>();
  private final Map<Key, Job> moves = new HashMap<>();
  private final Queue<Job> due = new ArrayDeque<>();
  private final Set<String> swept = new HashSet<>();
  private int running;
  private boolean isOneAlone;
  private boolean isOpen;
  private boolean isStarting;
  private boolean isRetired;

  Jobs(Handover handover, Lease lease, Protocol protocol) {
    this.handover = handover;
    this.lease = lease;
    view = lease.view();
    this.protocol = protocol;
  }

  public Lease lease() {
    return lease;
  }

  public View view() {
    return view;
  }

  /** Whether the key may still be on a server that it is leaving. */
  boolean mustMove(byte[] key, int offset, int length) {
    int source = view.sourceOf(key, offset, length);
    return source != View.NOBODY && !swept.contains(view.addressOf(source));
  }

  /** Moves a key that has a source in this epoch, if it is there. */
  public void move(Key key, Outcome outcome) {
    Job move = moves.get(key);
    if (move != null) {
      move.reportTo(outcome);
    } else if (isRetired) {
      outcome.failed(NEW_EPOCH);
    } else if (handover.isQuarantined(key)) {
      outcome.failed("the key's move was cut short; try again in a few seconds");
    } else {
      byte[] name = key.bytes();
      ServerLink from = link(view.addressOf(view.sourceOf(name, 0, name.length)), key.database());
      String to = view.addressOf(view.ownerOf(name, 0, name.length));
      move =
          protocol == Protocol.RESP
              ? new RespMove(this, key, from, to)
              : new MemcachedMove(this, key, from, link(to, key.database()));
      moves.put(key, move);
      submit(move, outcome);
    }
  }

  public void remove(Server server, Key key, Outcome outcome) {
    submit(new Removal(this, key, link(server.address(), key.database()), protocol), outcome);
  }

  /** Succeeds once this leader may act on the server, where no earlier connection can any more. */
  public void claim(Server server, int database, Outcome outcome) {
    submit(new RoundTrip(this, List.of(link(server.address(), database)), protocol), outcome);
  }

  /** Spares commands the look at a source that has no moving key left. */
  public void noteSwept(Server source) {
    swept.add(source.address());
  }

  ServerLink link(String address, int database) {
    return link(address, database, database);
  }

  /** A server hangs up on a request above its limit, so large copies keep away from the others. */
  ServerLink linkForLargeCopies(String address, int database) {
    return link(address, database, ~database);
  }

  private ServerLink link(String address, int database, int purpose) {
    Map<Integer, ServerLink> links =
        linksByAddress.computeIfAbsent(address, first -> new HashMap<>());
    ServerLink link = links.get(purpose);
    if (link == null) {
      link = handover.openLink(view.serverAt(address), database, lease);
      links.put(purpose, link);
    }
    return link;
  }

  void submit(Job job, Outcome outcome) {
    job.reportTo(outcome);
    if (isRetired) {
      job.giveUp(NEW_EPOCH);
    } else {
      due.add(job);
      startDue();
    }
  }

  /** Takes back a job that has not started. */
  void withdraw(Job job) {
    due.remove(job);
    startDue();
  }

  void quarantine(Key key, long untilNanos) {
    handover.quarantine(key, untilNanos);
  }

  void open() {
    isOpen = true;
    startDue();
  }

  private void startDue() {
    if (isStarting) {
      return;
    }
    isStarting = true;
    try {
      while (isOpen
          && !isOneAlone
          && !due.isEmpty()
          && (running == 0 || !due.element().runsAlone())) {
        Job job = due.remove();
        isOneAlone = job.runsAlone();
        running++;
        job.start();
      }
    } finally {
      isStarting = false;
    }
  }

  void ended(Job job, long bytes) {
    running--;
    isOneAlone = false;
    Key key = job.movedKey();
    if (key != null) {
      moves.remove(key);
      if (bytes > 0) {
        handover.countMove();
      }
    }
    if (isRetired && running == 0) {
      handover.reviewSoon();
    }
    startDue();
  }

  /** Starts no more jobs, and fails those that have not started. */
  void retire() {
    isRetired = true;
    isOpen = false;
    while (!due.isEmpty()) {
      due.remove().giveUp(NEW_EPOCH);
    }
  }

  /** Ends the jobs on these servers, which nobody need wait for. */
  void closeLinks(Predicate<String> addresses) {
    linksByAddress.entrySet().stream()
        .filter(server -> addresses.test(server.getKey()))
        .flatMap(server -> server.getValue().values().stream())
        .toList()
        .forEach(ServerLink::close);
  }

  boolean isIdle() {
    return running == 0;
  }
}
