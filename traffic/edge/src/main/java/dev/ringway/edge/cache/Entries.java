package dev.ringway.edge.cache;

import dev.ringway.store.Cursor;
import dev.ringway.store.Store;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds and keeps responses. The version of each stored one is the serial number of the last purge
 * that it is known to have survived.
 */
final class Entries {
  /** A response, and the key under which it was found. */
  record Stored(Key key, Entry entry) {
    Freshness freshness() {
      return entry.freshness();
    }
  }

  /**
   * What the cache knows of a request.
   *
   * @param vary null if it knows nothing of the URL
   */
  record Lookup(@Nullable Vary vary, @Nullable Stored stored) {
    boolean holdsSameAs(Lookup earlier) {
      return stored == null
          || (earlier.stored != null && stored.entry.label.equals(earlier.stored.entry.label));
    }
  }

  private record Stamped(Entry entry, long serial) {
    static Stamped read(Cursor cursor) {
      return new Stamped(Entry.read(cursor), cursor.version());
    }
  }

  private static final Lookup UNKNOWN = new Lookup(null, null);

  private final Shelf shelf;
  private final Purges purges;

  Entries(Shelf shelf, Purges purges) {
    this.shelf = shelf;
    this.purges = purges;
  }

  Lookup find(Question question) {
    Object item =
        shelf.<Object>read(
            question.url(), at -> Variants.isAt(at) ? Variants.read(at) : Stamped.read(at));
    if (item instanceof Variants variants) {
      Key key = variants.keyFor(shelf.store, question);
      return new Lookup(variants.vary(), checked(question, key, shelf.read(key, Stamped::read)));
    }
    return item instanceof Stamped plain && question.steering().isEmpty()
        ? new Lookup(null, checked(question, question.url(), plain))
        : UNKNOWN;
  }

  private @Nullable Stored checked(Question question, Key key, @Nullable Stamped found) {
    if (found == null) {
      return null;
    }
    Stored stored = new Stored(key, found.entry);
    long serial = question.ticket().serial();
    if (found.serial < serial) {
      if (purges.anySince(found.serial, question.request(), found.entry)) {
        remove(stored);
        return null;
      }
      ifUnchanged(stored, cursor -> cursor.setVersion(serial));
    }
    return question.mayShare(stored.freshness()) ? stored : null;
  }

  /** Null if it, or any piece of it, is gone; what is left of it is then removed. */
  @Nullable Content open(Stored stored) {
    Label label = stored.entry.label;
    Content content =
        label.holdsBody()
            ? shelf.read(stored.key, cursor -> inlineBody(cursor, label))
            : Content.inPieces(shelf, label);
    if (content == null) {
      remove(stored);
    }
    return content;
  }

  private @Nullable Content inlineBody(Cursor cursor, Label wanted) {
    Label label = Variants.isAt(cursor) ? null : Label.read(cursor);
    return label == null || label.bodyId() != wanted.bodyId()
        ? null
        : Content.of(shelf, Shelf.copy(cursor, label.bodyOffset(), (int) label.bodyBytes()));
  }

  void remove(Stored stored) {
    ifUnchanged(stored, Cursor::remove);
  }

  private void ifUnchanged(Stored stored, Consumer<Cursor> action) {
    shelf.ifPresent(
        stored.key,
        cursor -> {
          if (!Variants.isAt(cursor) && Label.read(cursor).equals(stored.entry.label)) {
            action.accept(cursor);
          }
        });
  }

  /** Says false, and stores nothing, if the response was purged while it was being fetched. */
  boolean put(Question question, Entry entry, Content content) {
    if (purges.overtook(question, entry)) {
      return false;
    }
    byte[] value = entry.toBytes(content);
    Vary vary = Vary.of(entry.headers());
    String selector = vary.selector(question);
    List<Key> displaced = new ArrayList<>();
    Key key =
        shelf.at(
            question.url(),
            (cursor, found) -> {
              // Asked again under the lock that a purge of this URL also takes.
              if (purges.urlWasPurged(question)) {
                return null;
              }
              Variants had = found && Variants.isAt(cursor) ? Variants.read(cursor) : null;
              boolean varyAlike = had != null && had.vary().equals(vary);
              if (selector.isEmpty() && !varyAlike) {
                write(cursor, found, question, entry, value);
                return question.url();
              }
              Variants before =
                  had != null && varyAlike ? had : new Variants(shelf.newId(), vary, List.of());
              return enlist(cursor, before, Variants.digestOf(selector), displaced);
            });
    if (key != null && !key.equals(question.url())) {
      shelf.at(key, (cursor, found) -> write(cursor, found, question, entry, value));
    }
    displaced.forEach(shelf::remove);
    return key != null;
  }

  private Key enlist(Cursor cursor, Variants before, ByteBuffer digest, List<Key> displaced) {
    Variants after = before.with(digest);
    after.write(cursor);
    before.digests().stream()
        .filter(each -> !after.digests().contains(each))
        .forEach(each -> displaced.add(before.keyOf(shelf.store, each)));
    return after.keyOf(shelf.store, digest);
  }

  /** A slow fetch does not replace what a later one has brought. */
  private static boolean write(
      Cursor cursor, boolean found, Question question, Entry entry, byte[] value) {
    if (found && !Variants.isAt(cursor) && Label.read(cursor).askedAt() > question.askedAt()) {
      return false;
    }
    Freshness freshness = entry.freshness();
    long expiresAt =
        freshness.is(Freshness.HAS_VALIDATOR)
            ? Store.NEVER
            : freshness.uselessAt(question.policy().staleIfUnreachable().toSeconds());
    cursor.put(value, 0, value.length, 0, expiresAt);
    cursor.setVersion(question.ticket().serial());
    return true;
  }
}
