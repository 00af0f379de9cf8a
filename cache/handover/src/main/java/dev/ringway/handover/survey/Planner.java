package dev.ringway.handover.survey;

import dev.ringway.ring.Server;
import dev.ringway.ring.change.View;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Makes one {@link Plan}: admits the servers, counts their keys, and checks where those go. */
final class Planner {
  private final Survey survey;
  private final Roster roster;
  private final List<String> warnings = new ArrayList<>();

  Planner(Survey survey, Roster roster) {
    this.survey = survey;
    this.roster = roster;
  }

  Plan plan(boolean wipe) {
    Map<String, Profile> profiles = new Admission(survey, roster).admit(wipe);
    View moving = roster.moving();
    List<Census> censuses = takeCensuses(moving, profiles);
    List<Tally> tallies = censuses.stream().flatMap(census -> census.tallies().stream()).toList();
    if (survey.speaksResp()) {
      new DumpTrial(survey, warnings).run(moving, profiles, tallies);
    }
    new Room(survey, warnings).check(censuses, tallies);
    if (survey.cluster().isStore()) {
      censuses.forEach(census -> checkLeftovers(census, wipe));
    }
    warnOfOtherDatabases(tallies);
    warnOfHashTag();
    return new Plan(
        censuses.stream().mapToLong(Census::keys).sum(),
        tallies.stream().map(Planner::transferOf).toList(),
        List.copyOf(warnings));
  }

  private List<Census> takeCensuses(View moving, Map<String, Profile> profiles) {
    List<Server> answering = new ArrayList<>();
    for (Server member : roster.members()) {
      if (profiles.containsKey(member.address())) {
        answering.add(member);
      } else {
        warnings.add(member.label() + " does not answer, so its keys are lost.");
      }
    }
    List<Census> censuses =
        Parallel.onEach(answering, server -> censusOf(server, moving, profiles));
    for (Census census : censuses) {
      if (census.hasUnknownSizes()) {
        warnings.add(
            census.source().label()
                + " refuses MEMORY USAGE, so its bytes are not counted and may not fit.");
      }
    }
    return censuses;
  }

  private Census censusOf(Server server, View moving, Map<String, Profile> profiles) {
    Census census =
        new Census(moving, Objects.requireNonNull(profiles.get(server.address())), profiles);
    try (Inspection inspection = Inspection.open(survey, server)) {
      inspection.take(census);
    }
    return census;
  }

  /** They may be old copies, or another application's only ones. */
  private void checkLeftovers(Census census, boolean wipe) {
    if (census.leftovers() > 0) {
      String cause =
          "%s holds %d keys that belong to other servers now, and that it would serve after the change"
              .formatted(census.source().label(), census.leftovers());
      if (!wipe) {
        throw new Unfit(cause, "Move them away, or add --wipe to delete them");
      }
      warnings.add(cause + ". They are deleted.");
    }
  }

  private void warnOfOtherDatabases(List<Tally> tallies) {
    BitSet others = new BitSet();
    tallies.forEach(tally -> others.or(tally.databases()));
    others.clear(survey.pool().database());
    if (!others.isEmpty()) {
      warnings.add(
          "Keys of the databases %s move too, and a client that connects straight to a server will no longer find them there."
              .formatted(others));
    }
  }

  private void warnOfHashTag() {
    String before = roster.begun().members().placement().hashTag();
    String after = roster.begun().destination().placement().hashTag();
    if (!Objects.equals(before, after)) {
      warnings.add(
          "The hash tag changes, so keys that were together may part, and commands on several of them may then fail.");
    }
  }

  private static Plan.Transfer transferOf(Tally tally) {
    return new Plan.Transfer(tally.from().label(), tally.to().label(), tally.keys(), tally.bytes());
  }
}
