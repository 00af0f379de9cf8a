package dev.ringway.handover.survey;

import dev.ringway.ring.Server;
import dev.ringway.ring.change.Change;
import dev.ringway.ring.change.Members;
import dev.ringway.ring.change.RingState;
import dev.ringway.ring.change.Step;
import dev.ringway.ring.change.View;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The servers that take part in a change, one for each address. */
record Roster(RingState begun) {
  List<Server> members() {
    return serversIn(begun.members());
  }

  List<Server> newcomers() {
    return without(serversIn(begun.destination()), begun.members());
  }

  List<Server> leavers() {
    return without(members(), begun.destination());
  }

  /** Says what the change does, to follow "Cannot". */
  String action() {
    if (newcomers().isEmpty() == leavers().isEmpty()) {
      return "change the ring";
    }
    return leavers().isEmpty() ? "add " + labels(newcomers()) : "remove " + labels(leavers());
  }

  /** The view that the change will have while keys move. */
  View moving() {
    Change change = new Change(begun.destination(), Step.MOVE, /* aborted= */ false);
    return View.of(
        new RingState(begun.cluster(), begun.epoch(), begun.members(), null, change, Set.of()));
  }

  private static String labels(List<Server> servers) {
    return servers.size() == 1 ? servers.get(0).label() : servers.size() + " servers";
  }

  private static List<Server> without(List<Server> servers, Members others) {
    Set<String> addresses = Set.copyOf(others.addressesIn());
    return servers.stream().filter(server -> !addresses.contains(server.address())).toList();
  }

  private static List<Server> serversIn(Members members) {
    Set<String> seen = new HashSet<>(members.out());
    return members.servers().stream().filter(server -> seen.add(server.address())).toList();
  }
}
