package dev.ringway.handover.survey;

import dev.ringway.ring.Server;
import dev.ringway.ring.change.View;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Where the keys of one server would go. */
final class Census {
  private final View moving;
  private final Profile source;
  private final int route;
  private final Map<String, Profile> profiles;
  private final @Nullable Tally[] tallies;
  private long keys;
  private long leftovers;
  private long liveBytes;
  private boolean hasUnknownSizes;

  /** Takes a view in {@link Step#MOVE}, and the profiles by address. */
  Census(View moving, Profile source, Map<String, Profile> profiles) {
    this.moving = moving;
    this.source = source;
    this.profiles = profiles;
    route =
        moving.servers().stream().map(Server::address).toList().indexOf(source.server().address());
    tallies = new Tally[moving.servers().size()];
  }

  /** Counts a key, and returns the tally that it joined if it moves. */
  @Nullable Tally count(byte[] key, int offset, int length) {
    int from = moving.sourceOf(key, offset, length);
    int to = moving.ownerOf(key, offset, length);
    if ((from == View.NOBODY ? to : from) != route) {
      leftovers += to == route ? 1 : 0;
      return null;
    }
    keys++;
    if (to == route) {
      return null;
    }
    Tally tally = tallies[to];
    if (tally == null) {
      tally = new Tally(source, Objects.requireNonNull(profiles.get(moving.addressOf(to))));
      tallies[to] = tally;
    }
    tally.count();
    return tally;
  }

  /** For a listing that gives every size, which the server's own total cannot match. */
  void countLive(int size) {
    liveBytes += size;
  }

  void noteUnknownSize() {
    hasUnknownSizes = true;
  }

  Profile source() {
    return source;
  }

  long keys() {
    return keys;
  }

  /** Returns how many keys it holds that it does not own, but would. The change deletes those. */
  long leftovers() {
    return leftovers;
  }

  long usedBytes() {
    return liveBytes > 0 ? liveBytes : source.memory().used();
  }

  boolean hasUnknownSizes() {
    return hasUnknownSizes;
  }

  List<Tally> tallies() {
    return Arrays.stream(tallies).filter(Objects::nonNull).toList();
  }
}
