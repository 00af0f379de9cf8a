package dev.ringway.replicated;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ringway.client.codec.Codec;
import java.time.Duration;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A named cache that every member holds whole. Safe to share between threads.
 *
 * <p>A read takes no lock and sends nothing. Writes take effect in one order on all members, and
 * return once every member of the view has them. A write that fails throws a {@link
 * ReplicationException}.
 *
 * <p>Each side of a partition goes on by itself. When they meet, an invalidation beats the other
 * side's updates of that entry, and otherwise the later write wins.
 */
public final class ReplicatedCache<V> {
  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9._-]{1,100}");
  private static final int MAX_KEY_CHARS = 1_000;
  private static final int MAX_VALUE_BYTES = 1_000_000;
  private static final int LONGEST_LIFE_DAYS = 36_500;

  private final ReplicatedMember member;
  private final String name;
  private final Codec<V> codec;
  private final Duration life;

  ReplicatedCache(ReplicatedMember member, String name, Codec<V> codec, Duration life) {
    if (!NAME.matcher(name).matches()) {
      throw new IllegalArgumentException(
          "'%s' is no cache name; use 1 to 100 letters, digits, '.', '_' and '-'".formatted(name));
    }
    this.member = member;
    this.name = name;
    this.codec = codec;
    this.life = checked(life);
  }

  public String name() {
    return name;
  }

  /** Returns a value of the caller's own, or null on a miss. */
  public @Nullable V getIfPresent(String key) {
    Entry entry = member.liveEntry(qualified(key));
    return entry == null ? null : decode(entry);
  }

  public void put(String key, V value) {
    put(key, value, life);
  }

  public void put(String key, V value, Duration life) {
    write(Change.put(writable(key), encode(value), checked(life).toMillis()));
  }

  /** Stores the value only on a miss, and returns whether it did. */
  public boolean putIfAbsent(String key, V value) {
    return putIfAbsent(key, value, life);
  }

  public boolean putIfAbsent(String key, V value, Duration life) {
    return write(Change.add(writable(key), encode(value), checked(life).toMillis()))
        == Outcome.APPLIED;
  }

  /**
   * Stores the value only if the cache holds one that equals {@code expected}, or encodes as it
   * does, and returns whether it did.
   */
  public boolean compareAndSet(String key, V expected, V value) {
    byte[] encoded = codec.encode(expected);
    Predicate<Entry> isExpected =
        held -> Arrays.equals(held.value(), encoded) || expected.equals(decode(held));
    return replace(key, isExpected, held -> value, stored -> life) != null;
  }

  /**
   * Replaces the key's value with a function of it, atomically. If another write comes between, the
   * function is called again with that value. It never gives a value to a key that has none.
   *
   * @return the new value, or null on a miss
   */
  public @Nullable V update(String key, UnaryOperator<V> function) {
    return update(key, function, stored -> life);
  }

  /** Like {@link #update(String, UnaryOperator)}, with a life that depends on the new value. */
  public @Nullable V update(
      String key, UnaryOperator<V> function, Function<? super V, Duration> life) {
    return replace(key, held -> true, held -> function.apply(decode(held)), life);
  }

  /**
   * Restarts the entry's life, and returns whether the key has a value. Unlike a put, it never
   * undoes a change on the other side of a partition.
   *
   * @param unlessWithin if the life began more recently than this, nothing is sent
   */
  public boolean touch(String key, Duration unlessWithin) {
    Entry held = member.liveEntry(qualified(key));
    return held != null
        && (member.now() - held.touchedAt() < unlessWithin.toMillis()
            || write(Change.touch(held.key())) == Outcome.APPLIED);
  }

  /** Removes the key's value, and returns whether it had one. */
  public boolean invalidate(String key) {
    return write(Change.remove(writable(key))) == Outcome.APPLIED;
  }

  /** A conflict is answered after the write that caused it, so each turn reads a newer entry. */
  private @Nullable V replace(
      String key,
      Predicate<Entry> condition,
      Function<Entry, V> replacement,
      Function<? super V, Duration> lifeOf) {
    Writers writers = member.writers();
    long deadline = writers.deadline();
    while (true) {
      Entry held = member.liveEntry(qualified(key));
      if (held == null || !condition.test(held)) {
        return null;
      }
      V value = replacement.apply(held);
      Change change = Change.replace(held, encode(value), checked(lifeOf.apply(value)).toMillis());
      Outcome outcome = writers.write(change, deadline);
      if (outcome != Outcome.CONFLICT) {
        return outcome == Outcome.APPLIED ? value : null;
      }
    }
  }

  private Outcome write(Change change) {
    Writers writers = member.writers();
    return writers.write(change, writers.deadline());
  }

  private String qualified(String key) {
    return name + ':' + Objects.requireNonNull(key, "the key is null");
  }

  /** Half a surrogate pair would reach the other members as another key. */
  private String writable(String key) {
    if (key.length() > MAX_KEY_CHARS) {
      throw new IllegalArgumentException(
          "a key of cache '%s' has %d characters; use at most %d"
              .formatted(name, key.length(), MAX_KEY_CHARS));
    }
    if (!UTF_8.newEncoder().canEncode(key)) {
      throw new IllegalArgumentException(
          "a key of cache '%s' holds half a surrogate pair; use whole characters".formatted(name));
    }
    return qualified(key);
  }

  /** Copies, as {@link #decode} does, because a codec may share its array with the caller. */
  private byte[] encode(V value) {
    byte[] bytes = codec.encode(Objects.requireNonNull(value, "the value is null; use invalidate"));
    if (bytes.length > MAX_VALUE_BYTES) {
      throw new IllegalArgumentException(
          "a value of cache '%s' has %d bytes; use at most %d"
              .formatted(name, bytes.length, MAX_VALUE_BYTES));
    }
    return bytes.clone();
  }

  private V decode(Entry entry) {
    return codec.decode(entry.value().clone());
  }

  private static Duration checked(Duration life) {
    return Durations.within("life", life, 1, LONGEST_LIFE_DAYS);
  }
}
