package dev.ringway.edge.cache;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.ringway.edge.http.Request;
import io.netty.handler.codec.http.HttpHeaders;
import java.util.BitSet;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.stream.Stream;

/**
 * Remembers purges, on the heap, so that no eviction can undo one.
 *
 * <p>A URL's responses are removed at once. All that is kept is a count, which a fetch compares
 * before it stores. URLs share counts, which at worst keeps a response from being stored.
 *
 * <p>A purge by prefix or tag gets a serial number, and each response is checked against the later
 * ones when it is next asked for. When the older half of the records has to go, every response that
 * has not been checked against them counts as purged.
 */
final class Purges {
  static final int MAX_RECORDS = 1 << 16;

  private static final int URL_SLOTS = 1 << 16;

  /** What had been purged at one moment. */
  record Ticket(long serial, long urlCount) {}

  private final Shelf shelf;
  private final AtomicLongArray urlCounts = new AtomicLongArray(URL_SLOTS);

  /** Serial numbers by the seeded hash of the tag or prefix. A collision only purges too much. */
  private final Map<Long, Long> records = new ConcurrentHashMap<>();

  private volatile BitSet prefixLengths = new BitSet();
  private volatile long forgottenUpTo;
  private volatile long serial = 1;

  Purges(Shelf shelf) {
    this.shelf = shelf;
  }

  Ticket ticket(Key url) {
    return new Ticket(serial, urlCounts.get(url.slot(URL_SLOTS)));
  }

  int recordCount() {
    return records.size();
  }

  void apply(Purge purge) {
    String value = purge.value();
    int slash = value.indexOf('/');
    switch (purge.kind()) {
      case TAG -> record(tagHash(value), 0);
      case PREFIX -> recordPrefix(value);
      case URL -> {
        if (slash == 0) {
          recordPrefix(value + " ");
        } else {
          removeUrl(value.substring(0, slash), value.substring(slash));
        }
      }
    }
  }

  /** Under both schemes and in both realms, since one application commonly serves them all. */
  void removeUrl(String authority, String target) {
    if (!Key.fits(authority, target)) {
      return;
    }
    for (Key.Realm realm : Key.Realm.values()) {
      for (boolean secure : new boolean[] {false, true}) {
        Key url = Key.ofUrl(shelf.store, realm, secure, authority, target);
        urlCounts.incrementAndGet(url.slot(URL_SLOTS));
        shelf.remove(url);
      }
    }
  }

  private void recordPrefix(String prefix) {
    byte[] bytes = prefix.getBytes(ISO_8859_1);
    record(shelf.store.hash(bytes, 0, bytes.length), bytes.length);
  }

  /** Readers take no lock: the serial number is published last, and the floor before any loss. */
  private synchronized void record(long hash, int prefixLength) {
    if (records.size() >= MAX_RECORDS) {
      long[] serials = records.values().stream().mapToLong(Long::longValue).sorted().toArray();
      long median = serials[serials.length / 2];
      forgottenUpTo = median;
      records.values().removeIf(each -> each <= median);
    }
    if (prefixLength > 0 && !prefixLengths.get(prefixLength)) {
      BitSet lengths = (BitSet) prefixLengths.clone();
      lengths.set(prefixLength);
      prefixLengths = lengths;
    }
    long next = serial + 1;
    records.put(hash, next);
    serial = next;
  }

  boolean urlWasPurged(Question question) {
    return urlCounts.get(question.url().slot(URL_SLOTS)) != question.ticket().urlCount;
  }

  /** Whether a response that was fetched for this question has been purged since it was asked. */
  boolean overtook(Question question, Entry entry) {
    return urlWasPurged(question) || anySince(question.ticket().serial, question.request(), entry);
  }

  boolean anySince(long checked, Request request, Entry entry) {
    if (checked >= serial) {
      return false;
    }
    // The space, which no URL has, lets a prefix match the whole path and nothing longer.
    byte[] url = (request.authority() + request.target() + " ").getBytes(ISO_8859_1);
    return hasPrefixSince(checked, url, 0)
        || hasPrefixSince(checked, url, request.authority().length())
        || tagsOf(entry.headers()).anyMatch(tag -> isRecordedSince(checked, tagHash(tag)))
        || checked < forgottenUpTo;
  }

  private boolean hasPrefixSince(long checked, byte[] url, int from) {
    return prefixLengths.stream()
        .takeWhile(length -> from + length <= url.length)
        .anyMatch(length -> isRecordedSince(checked, shelf.store.hash(url, from, length)));
  }

  private boolean isRecordedSince(long checked, long hash) {
    return records.getOrDefault(hash, 0L) > checked;
  }

  private long tagHash(String tag) {
    byte[] bytes = (" " + tag).getBytes(ISO_8859_1);
    return shelf.store.hash(bytes, 0, bytes.length);
  }

  private static Stream<String> tagsOf(HttpHeaders headers) {
    return Stream.concat(
            headers.getAll("cache-tag").stream(), headers.getAll("surrogate-key").stream())
        .flatMap(Purge.BETWEEN_TAGS::splitAsStream);
  }
}
