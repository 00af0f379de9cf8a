package dev.ringway.balance;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.ringway.ring.Placement;
import dev.ringway.ring.Ring;
import dev.ringway.ring.Server;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;

/**
 * Consistent hashing over all members, usable or not. A key whose backend cannot take it is hashed
 * again, so the keys of the others never move, and every balancer agrees on where it goes.
 */
final class KeyedChooser<T> {
  private static final int MOST_TRIES = 64;
  private static final double LOAD_BOUND = 1.25;

  private final List<Backend<T>> all;
  private final Ring ring;

  KeyedChooser(List<Backend<T>> all) {
    this.all = all;
    ring =
        Ring.of(
            Placement.DEFAULT,
            all.stream()
                .map(Backend::member)
                .map(member -> new Server(member.name(), 0, member.weight(), null))
                .toList());
  }

  Backend<T> byKey(byte[] key, List<Backend<T>> candidates) {
    return firstThat(key, candidates, backend -> true);
  }

  /** In a slow start, a backend takes its keys back one after another, and keeps those it has. */
  Backend<T> byKeyWithinLoad(byte[] key, List<Backend<T>> candidates, long nowNanos) {
    double inFlight = 1;
    double shares = 0;
    for (Backend<T> candidate : candidates) {
      inFlight += candidate.inFlight();
      shares += candidate.share(nowNanos);
    }
    double boundPerShare = LOAD_BOUND * inFlight / shares;
    double placeInLine = (Hashing.komihash5_0().hashBytesToLong(key) >>> 11) * 0x1.0p-53;
    return firstThat(
        key,
        candidates,
        backend ->
            placeInLine < backend.warmth(nowNanos)
                && backend.inFlight() < boundPerShare * backend.share(nowNanos));
  }

  private Backend<T> firstThat(
      byte[] key, List<Backend<T>> candidates, Predicate<Backend<T>> hasRoom) {
    Backend<T> fallback = null;
    byte[] salted = key;
    for (int attempt = 0; attempt < MOST_TRIES; attempt++) {
      Backend<T> owner = all.get(ring.ownerOf(salted, 0, salted.length));
      if (candidates.size() == all.size() || candidates.contains(owner)) {
        if (hasRoom.test(owner)) {
          return owner;
        }
        fallback = fallback == null ? owner : fallback;
      }
      salted = attempt == 0 ? Arrays.copyOf(key, key.length + 1) : salted;
      salted[key.length] = (byte) attempt;
    }
    return fallback != null
        ? fallback
        : candidates.get(Math.floorMod(Arrays.hashCode(key), candidates.size()));
  }
}
