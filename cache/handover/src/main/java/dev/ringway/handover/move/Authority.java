package dev.ringway.handover.move;

import dev.ringway.pool.Conduct;
import dev.ringway.pool.ConnectionNames;
import dev.ringway.pool.Greeting;
import dev.ringway.protocol.Protocol;
import dev.ringway.protocol.Resp;
import dev.ringway.ring.change.Leader;
import dev.ringway.ring.change.Lease;
import dev.ringway.ring.change.RingState;
import dev.ringway.ring.change.Step;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Whether this process may touch keys as the leader, and how its connections shut out older ones.
 */
public final class Authority {
  private static final long RANKS_PER_EPOCH = 1_000_000_000;
  private static final Pattern CLIENT =
      Pattern.compile("^id=(\\d+) .*? ?name=(\\S+)", Pattern.MULTILINE);

  private final String name;
  private final Leader leader;
  private final Protocol ownProtocol;
  private final Set<String> openConnections = new HashSet<>();
  private long connections;
  private boolean mayMeetLateCopies;
  private long notBeforeNanos = System.nanoTime();

  public Authority(String name, Leader leader, Protocol ownProtocol) {
    this.name = name;
    this.leader = leader;
    this.ownProtocol = ownProtocol;
  }

  public boolean isNamedIn(RingState state) {
    return name.equals(state.leader());
  }

  /** Takes each state before the leader decides on it. */
  public void observe(RingState state) {
    if (!isNamedIn(state)) {
      mayMeetLateCopies = ownProtocol == Protocol.MEMCACHED && state.step() == Step.MOVE;
    }
  }

  public boolean mayAct(Lease lease, long nowNanos) {
    if (!leader.mayAct(lease)) {
      return false;
    }
    if (mayMeetLateCopies) {
      mayMeetLateCopies = false;
      notBeforeNanos = nowNanos + MemcachedMove.AFTERLIFE.toNanos();
    }
    return nowNanos - notBeforeNanos >= 0;
  }

  Conduct conduct() {
    return new Conduct() {
      @Override
      public void greet(Greeting greeting, Lease lease) {
        RingState state = lease.view().state();
        greeting.logIn(greeting.pool().database());
        greeting.vet(state.cluster());

        if (greeting.protocol() == Protocol.RESP && isNamedIn(state)) {
          endEarlierConnections(greeting, state);
        }
      }

      @Override
      public boolean permits(Lease lease, long nowNanos) {
        return mayAct(lease, nowNanos);
      }

      @Override
      public String whyNotPermitted() {
        return "the key is moving, and a new leader is taking over; try again in a few seconds";
      }
    };
  }

  private void endEarlierConnections(Greeting greeting, RingState state) {
    long rank = state.epoch() * RANKS_PER_EPOCH + ++connections % RANKS_PER_EPOCH;
    String own = ConnectionNames.HANDOVER.of(state.cluster(), rank);
    openConnections.add(own);
    greeting.whenEnded(() -> openConnections.remove(own));
    String refusal = "it refuses the CLIENT command, without which keys cannot move safely";
    greeting.require(out -> Resp.command(out, "CLIENT", "SETNAME", own), refusal, answer -> {});
    greeting.require(
        out -> Resp.command(out, "CLIENT", "LIST"),
        refusal,
        list ->
            CLIENT
                .matcher(list.toString())
                .results()
                .filter(
                    client ->
                        ConnectionNames.HANDOVER.isBefore(client.group(2), state.cluster(), rank))
                .filter(client -> !openConnections.contains(client.group(2)))
                .forEach(
                    client ->
                        greeting.require(
                            out -> Resp.command(out, "CLIENT", "KILL", "ID", client.group(1)),
                            refusal,
                            answer -> {})));
  }
}
