package dev.ringway.handover.survey;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Checks that each destination can take what would come to it. */
final class Room {
  private static final double MIB = 1 << 20;

  private final Survey survey;
  private final List<String> warnings;

  Room(Survey survey, List<String> warnings) {
    this.survey = survey;
    this.warnings = warnings;
  }

  void check(List<Census> censuses, List<Tally> tallies) {
    tallies.forEach(Room::checkItemSize);
    Map<Profile, Census> members = new HashMap<>();
    censuses.forEach(census -> members.put(census.source(), census));
    tallies.stream()
        .collect(Collectors.groupingBy(Tally::to, LinkedHashMap::new, Collectors.toList()))
        .forEach(
            (to, arriving) -> {
              checkDatabases(to, arriving);
              checkPinnedShare(to, members.get(to), arriving);
              checkMemory(to, members.get(to), bytesOf(arriving));
            });
  }

  private static void checkItemSize(Tally tally) {
    if (tally.needsEverySize() && tally.largest() > tally.to().largestItem()) {
      throw new Unfit(
          "%s takes items of up to %d bytes, but one of %d would come from %s"
              .formatted(
                  tally.to().label(),
                  tally.to().largestItem(),
                  tally.largest(),
                  tally.from().label()),
          "Raise its limit: -I on memcached, --max-value-size on a node, proto-max-bulk-len on Redis");
    }
  }

  private void checkDatabases(Profile to, List<Tally> arriving) {
    Set<Integer> needed = new TreeSet<>();
    arriving.forEach(tally -> tally.databases().stream().forEach(needed::add));
    to.databases().forEach(needed::remove);
    if (needed.isEmpty()) {
      return;
    }
    try (RespAccess access = new RespAccess(to.server(), survey)) {
      for (int database : needed) {
        if (!access.link().trySelect(database)) {
          throw new Unfit(
              "%s lacks database %d, which has keys to move there".formatted(to.label(), database),
              "Start it with 'databases %d' or more".formatted(database + 1));
        }
        if (access.isOfAnotherPool(database)) {
          throw new Unfit(
              "database %d of %s belongs to another ring, and has keys to move there"
                  .formatted(database, to.label()),
              "Give another server");
        }
      }
    } catch (AccessException failure) {
      throw Unfit.unusable(to.server(), failure);
    }
  }

  /** A newcomer has no census, and will be empty. */
  private void checkMemory(Profile to, @Nullable Census own, long arriving) {
    Profile.Memory memory = to.memory();
    long growth = arriving - (own == null ? 0 : bytesOf(own.tallies()));
    long needed = growth + (own == null ? memory.usedWhenEmpty() : own.usedBytes());
    if (growth <= 0 || needed <= memory.limit()) {
      return;
    }
    String shortage =
        String.format(
            Locale.ROOT,
            "%s would need %.1f MiB of memory and has %.1f MiB",
            to.label(),
            needed / MIB,
            memory.limit() / MIB);
    if (survey.cluster().isStore() || !memory.evicts()) {
      throw new Unfit(shortage, "Give it more memory, or a smaller share of the keys");
    }
    warnings.add(shortage + ", so it will evict keys.");
  }

  /** Pinned keys are never evicted, so even in a cache a full share would stop the change. */
  private static void checkPinnedShare(Profile to, @Nullable Census own, List<Tally> arriving) {
    Profile.PinnedShare share = to.memory().pinned();
    long growth = pinnedBytesOf(arriving) - (own == null ? 0 : pinnedBytesOf(own.tallies()));
    long needed = growth + (own == null ? 0 : share.used());
    if (growth > 0 && needed > share.limitForNewKeys()) {
      throw new Unfit(
          String.format(
              Locale.ROOT,
              "%s would need %.1f MiB for pinned keys, such as sessions, and has %.1f MiB for them",
              to.label(),
              needed / MIB,
              share.limitForNewKeys() / MIB),
          "Give it more memory, or a smaller share of the keys");
    }
  }

  private static long pinnedBytesOf(List<Tally> tallies) {
    return tallies.stream().mapToLong(Tally::pinnedBytes).sum();
  }

  private static long bytesOf(List<Tally> tallies) {
    return tallies.stream().mapToLong(Tally::bytes).sum();
  }
}
