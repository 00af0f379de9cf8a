package dev.ringway.ring.change;

import dev.ringway.ring.Placement;
import dev.ringway.ring.Ring;
import dev.ringway.ring.Server;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The transitions that an operator asks for. Each returns the next epoch or throws {@link
 * ChangeRefusedException}. A server is given by its name or its address.
 */
public final class Changes {
  private Changes() {}

  /** Adds a server. The caller has checked that it answers and holds no data. */
  public static RingState add(RingState state, Server server) {
    String action = "add " + server.label();
    requireCalm(state, action);
    List<Server> servers = state.members().servers();
    for (Server member : servers) {
      if (member.label().equals(server.label()) || member.address().equals(server.address())) {
        throw refusal(
            action,
            "%s is already in the ring".formatted(describe(member)),
            "Give another server, or change this one with 'ringway ring weight' or 'apply'");
      }
    }
    return begin(state, action, Stream.concat(servers.stream(), Stream.of(server)).toList());
  }

  public static RingState remove(RingState state, String server) {
    String action = "remove " + server;
    requireCalm(state, action);
    Server leaving = find(state, action, server);
    List<Server> rest =
        state.members().servers().stream().filter(member -> !member.equals(leaving)).toList();
    if (rest.isEmpty()) {
      throw refusal(action, "it is the last server", "Add another one first");
    }
    return begin(state, action, rest);
  }

  public static RingState reweight(RingState state, String server, int weight) {
    String action = "give %s the weight %d".formatted(server, weight);
    requireCalm(state, action);
    Server old = find(state, action, server);
    if (weight < 1) {
      throw refusal(action, "a weight is 1 or more", "To take all its keys away, remove it");
    }
    Server changed = new Server(old.host(), old.port(), weight, old.name());
    return begin(
        state,
        action,
        state.members().servers().stream()
            .map(member -> member.equals(old) ? changed : member)
            .toList());
  }

  /** Changes to a whole new list or placement. A server that is out stays out. */
  public static RingState apply(RingState state, Placement placement, List<Server> servers) {
    String action = "apply the new ring";
    requireCalm(state, action);
    return begin(state, action, placement, servers);
  }

  /** Lets no snapshot count that this server has saved. */
  public static RingState forgetRun(RingState state, String address) {
    Map<String, RecordedRun> rest = new HashMap<>(state.runs());
    rest.remove(address);
    return state.withRuns(rest);
  }

  /** Drops a change that has moved no key, and turns round one that is moving keys. */
  public static RingState abort(RingState state) {
    Change change = state.change();
    if (change == null) {
      throw refusal("abort", "no change is under way", "See 'ringway ring status'");
    }
    if (change.aborted()) {
      throw refusal("abort", "the change is already going back", "Wait for that to end");
    }
    return switch (change.step()) {
      case PREPARE, GATHER -> state.withChange(null);
      case MOVE -> state.withChange(new Change(change.target(), Step.MOVE, true));
      case RELEASE ->
          throw refusal(
              "abort",
              "every key has moved, and the change is about to end",
              "Wait for that, then make the opposite change");
    };
  }

  private static RingState begin(RingState state, String action, List<Server> servers) {
    return begin(state, action, state.members().placement(), servers);
  }

  private static RingState begin(
      RingState state, String action, Placement placement, List<Server> servers) {
    try {
      Ring.of(placement, servers);
    } catch (IllegalArgumentException e) {
      throw new ChangeRefusedException("Cannot %s: %s.".formatted(action, e.getMessage()));
    }
    Members target = new Members(placement, servers, state.members().out());
    if (target.equals(state.members())) {
      throw refusal(action, "the ring is like that already", "See 'ringway ring status'");
    }
    if (target.hasTooManyOut()) {
      throw refusal(
          action,
          "more than a third of the ring would be out",
          "First bring back or remove " + String.join(", ", target.out()));
    }
    return state.withChange(new Change(target, Step.PREPARE, false));
  }

  private static void requireCalm(RingState state, String action) {
    if (state.change() != null) {
      throw refusal(
          action,
          "another change is under way",
          "Wait for that to end, or run 'ringway ring abort'");
    }
    if (!state.fenced().isEmpty()) {
      throw refusal(
          action,
          "%s is being failed over".formatted(String.join(", ", state.fenced())),
          "Wait for that to end");
    }
  }

  private static Server find(RingState state, String action, String server) {
    List<Server> servers = state.members().servers();
    List<Server> found = servers.stream().filter(each -> each.label().equals(server)).toList();
    if (found.isEmpty()) {
      found = servers.stream().filter(each -> each.address().equals(server)).toList();
    }
    if (found.isEmpty()) {
      throw refusal(action, "it is not in the ring", "'ringway ring status' lists the servers");
    }
    if (found.size() > 1) {
      throw refusal(action, "several servers have that address", "Give the name of one");
    }
    return found.get(0);
  }

  private static String describe(Server server) {
    return server.name() == null ? server.address() : server.name() + " at " + server.address();
  }

  /** Returns a refusal in the one form that all have. */
  public static ChangeRefusedException refusal(String action, String cause, String fix) {
    return new ChangeRefusedException("Cannot %s: %s. %s.".formatted(action, cause, fix));
  }
}
