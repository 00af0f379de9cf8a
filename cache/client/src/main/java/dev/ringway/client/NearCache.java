package dev.ringway.client;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.time.Duration;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One cache's copies in this process.
 *
 * <ul>
 *   <li>A reply becomes a copy only if, before its read was sent, this client was hearing of
 *       changes to its key and to the generation that vouches for it.
 *   <li>When that ceases for any server, the whole shelf is replaced. Replies that are on their way
 *       land on the old one.
 *   <li>The watch drops copies before it extends the trust, so a reader asks for the trust first.
 * </ul>
 */
final class NearCache<K, V> extends NearCaches.Writing<K, V> {
  /** What a {@link CacheBuilder} has settled. */
  record Settings(int maxEntries, Duration maxAge) {}

  /** No entry lasts longer. */
  static final Duration ANY_AGE = Duration.ofDays(365);

  static final Predicate<byte[]> NO_KEY = serverKey -> false;

  private final Settings settings;
  private final NearTrust trust;
  private volatile NearShelf<K, V> shelf;
  private volatile Predicate<byte[]> heard = NO_KEY;

  private record Ticket<K, V>(
      NearShelf<K, V> shelf, NearShelf.Place<K> place, Predicate<byte[]> heard, long began) {}

  NearCache(NearCaches all, String prefix, Settings settings, NearTrust trust) {
    super(all, prefix);
    this.settings = settings;
    this.trust = trust;
    shelf = new NearShelf<>(settings.maxEntries());
  }

  @Override
  public @Nullable V lastingValue(K key) {
    return trust.holds() ? shelf.lastingValue(key) : null;
  }

  @Override
  public @Nullable Cached<V> get(K key) {
    return trust.holds() ? shelf.get(key) : null;
  }

  @Override
  public @Nullable Object readBegins(K key, byte[] serverKey) {
    // In this order, since a loss narrows what is heard before it replaces the shelf.
    NearShelf<K, V> current = shelf;
    Predicate<byte[]> heardNow = heard;
    NearShelf.Place<K> place =
        heardNow.test(serverKey) ? current.reserve(key, new String(serverKey, US_ASCII)) : null;
    return place == null ? null : new Ticket<>(current, place, heardNow, NearTrust.now());
  }

  @Override
  public void readFound(Object given, Cached<V> hit, byte[] generationKey, long untilMillis) {
    Ticket<K, V> ticket = ticketOf(given);
    long now = NearTrust.now();
    // The wall clock is rounded down, so its last millisecond does not count.
    long left = MILLISECONDS.toNanos(untilMillis - System.currentTimeMillis() - 1);
    long life = Math.min(left, ticket.began() + settings.maxAge().toNanos() - now);
    if (life > 0 && ticket.heard().test(generationKey)) {
      ticket.shelf().fill(ticket.place(), hit, now + life);
    } else {
      readFoundNothing(given);
    }
  }

  @Override
  public void readFoundNothing(Object given) {
    Ticket<K, V> ticket = ticketOf(given);
    ticket.shelf().remove(ticket.place());
  }

  @SuppressWarnings("unchecked") // readBegins made it
  private Ticket<K, V> ticketOf(Object given) {
    return (Ticket<K, V>) given;
  }

  /** Says which server keys' changes are announced from now on. */
  void hear(Predicate<byte[]> serverKeys) {
    heard = serverKeys;
  }

  void drop(String serverKey) {
    shelf.invalidate(serverKey);
  }

  void wrapExpiring(long time) {
    shelf.wrapExpiring(time);
  }

  void dropAll() {
    shelf = new NearShelf<>(settings.maxEntries());
  }
}
