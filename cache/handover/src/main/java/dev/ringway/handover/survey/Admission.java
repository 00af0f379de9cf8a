package dev.ringway.handover.survey;

import dev.ringway.ring.Server;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Decides whether the servers of a change are what they must be, before any key is counted. */
final class Admission {
  private final Survey survey;
  private final Roster roster;

  Admission(Survey survey, Roster roster) {
    this.survey = survey;
    this.roster = roster;
  }

  /** Returns the profiles by address, members first. A cache's silent leaver has none. */
  Map<String, Profile> admit(boolean wipe) {
    List<Profile> newcomers = Parallel.onEach(roster.newcomers(), this::profileOf);
    Map<String, Profile> profiles = new LinkedHashMap<>();
    for (Optional<Profile> member : Parallel.onEach(roster.members(), this::profileOfMember)) {
      member.ifPresent(profile -> profiles.put(profile.server().address(), profile));
    }
    for (Profile newcomer : newcomers) {
      profiles.values().forEach(other -> requireDistinct(newcomer, other));
      requireNoCurrentMarker(newcomer);
      profiles.put(newcomer.server().address(), newcomer);
    }
    requireOneKind(profiles.values());
    if (!wipe) {
      newcomers.forEach(Admission::requireNoOtherRing);
    }
    // With wipe too, since this shows that it can list its keys.
    List<Boolean> holdsData = Parallel.onEach(roster.newcomers(), this::holdsData);
    if (!wipe && holdsData.contains(true)) {
      throw new Unfit(
          newcomers.get(holdsData.indexOf(true)).label() + " holds data",
          "Give an empty server, or add --wipe to delete what it holds");
    }
    return profiles;
  }

  private Profile profileOf(Server server) {
    try (Inspection inspection = Inspection.open(survey, server)) {
      return inspection.profile();
    }
  }

  private boolean holdsData(Server server) {
    try (Inspection inspection = Inspection.open(survey, server)) {
      return inspection.holdsData();
    }
  }

  private Optional<Profile> profileOfMember(Server server) {
    try {
      return Optional.of(profileOf(server));
    } catch (AccessException failure) {
      boolean isStore = survey.cluster().isStore();
      if (!isStore && roster.leavers().contains(server)) {
        return Optional.empty();
      }
      throw new Unfit(
          "the member %s does not answer (%s)".formatted(server.label(), failure.getMessage()),
          isStore ? "Bring it back first" : "Bring it back or remove it first");
    }
  }

  private void requireDistinct(Profile newcomer, Profile other) {
    if (areOneServer(newcomer, other)) {
      boolean isMember = roster.members().contains(other.server());
      throw new Unfit(
          "%s is the same server as %s%s"
              .formatted(
                  newcomer.label(),
                  other.label(),
                  isMember ? ", which is already in the ring" : ""),
          isMember ? "Give another server" : "List it once");
    }
  }

  private boolean areOneServer(Profile newcomer, Profile other) {
    if (!newcomer.run().equals(other.run())) {
      return false;
    }
    return survey.speaksResp()
        ? !newcomer.run().isEmpty()
        : Parallel.on(
            newcomer.server(),
            server -> MemcachedInspection.areOneServer(server, other.server(), survey));
  }

  /**
   * Catches a member that could not be compared, being out or silent at its known address. A server
   * that was removed has an older marker, or one that lists it.
   */
  private void requireNoCurrentMarker(Profile newcomer) {
    if (newcomer.occupant() instanceof Occupant.ThisRing ours
        && ours.state().epoch() >= roster.begun().epoch() - 1
        && ours.state().servers().stream()
            .noneMatch(server -> server.address().equals(newcomer.server().address()))) {
      throw new Unfit(
          newcomer.label()
              + " has this ring's current marker, so it is already in the ring under another address",
          "Give another server. If it is only a copy of a member, empty it yourself");
    }
  }

  private static void requireNoOtherRing(Profile newcomer) {
    if (newcomer.occupant() instanceof Occupant.AnotherRing) {
      throw new Unfit(
          newcomer.label() + " belongs to another ring",
          "Remove it from that ring, and add --wipe to take it over");
    }
  }

  private void requireOneKind(Collection<Profile> profiles) {
    Optional<Profile> node = profiles.stream().filter(Profile::isNode).findFirst();
    Optional<Profile> other = profiles.stream().filter(each -> !each.isNode()).findFirst();
    if (survey.speaksResp() && node.isPresent() && other.isPresent()) {
      throw new Unfit(
          "%s is a Ringway node and %s is %s, and neither reads the other's DUMP format"
              .formatted(node.get().label(), other.get().label(), other.get().software()),
          "Use one kind of server in a ring");
    }
  }
}
