package dev.ringway.node;

import static dev.ringway.node.MetaMarks.STALE;
import static dev.ringway.node.MetaMarks.WON;

import dev.ringway.protocol.Decimals;
import dev.ringway.protocol.Memcached;
import dev.ringway.protocol.Memcached.Status;
import dev.ringway.protocol.MemcachedRequest;
import dev.ringway.protocol.MetaCode;
import dev.ringway.protocol.MetaFlags;
import dev.ringway.store.Store;

/** memcached's meta commands, and so the binary ones, which are read as these. */
final class MetaCommands {
  private static final byte[] EMPTY = {};

  private final Keyspace keys;
  private final MetaReplies replies;

  MetaCommands(Keyspace keys, MetaReplies replies) {
    this.keys = keys;
    this.replies = replies;
  }

  void run(MemcachedRequest request) {
    MetaFlags meta = request.meta();
    boolean found = keys.find(0);
    switch (request.command()) {
      case MG -> get(request, meta);
      case MS -> set(request, meta, found);
      case MA -> count(request, meta, found);
      case MD -> delete(request, meta, found);
      default -> replies.describe(request, found);
    }
  }

  /**
   * For an {@code ms} that was refused. A conditional one might have left the value, so it does.
   */
  void removeWhatItWouldSet(MemcachedRequest request) {
    if (request.overwrites() && request.meta().mode() == 'S' && keys.findArgument(1)) {
      keys.remove();
    }
  }

  private void get(MemcachedRequest request, MetaFlags meta) {
    boolean isNew = !keys.isFound();
    if (meta.has('T')) {
      keys.counts().add(!isNew, Count.TOUCH_HITS, Count.TOUCH_MISSES);
    } else {
      keys.countRead();
    }
    if (isNew && !meta.has('N')) {
      replies.bare(request, MetaCode.EN);
      return;
    }
    if (isNew) {
      keys.put(EMPTY, 0, 0, 0, Store.NEVER);
      takeChosenToken(meta);
    }
    // A binary reply could not tell its client that it has won.
    int marks = request.isBinary() ? 0 : keys.item().marks();
    boolean wins = (marks & WON) == 0 && (isNew || marks == STALE || isDue(request, meta));
    replies.item(request, isNew, marks, wins);
    if (wins) {
      keys.item().setMarks(marks | WON);
    }
    touch(request, isNew);
    if (!meta.has('u')) {
      keys.markUsed();
    }
  }

  private boolean isDue(MemcachedRequest request, MetaFlags meta) {
    if (!meta.has('R')) {
      return false;
    }
    long expiresAt = MemcachedExpiry.before('R', request, keys, /* isNew= */ false);
    return expiresAt != Store.NEVER && expiresAt < expiry(meta.recacheExpiry());
  }

  /** Gives the found item the expiry that the flags set. */
  private void touch(MemcachedRequest request, boolean isNew) {
    if (isNew || request.meta().has('T')) {
      keys.expire(MemcachedExpiry.after(request, keys, isNew));
    }
  }

  private void count(MemcachedRequest request, MetaFlags meta, boolean found) {
    if (!found && !meta.has('N')) {
      keys.counts().add(meta.countsDown() ? Count.DECR_MISSES : Count.INCR_MISSES);
      replies.bare(request, MetaCode.NF);
    } else if (!found) {
      MemcachedCounter.set(keys, meta.firstCount());
      takeChosenToken(meta);
      replies.count(request, meta.firstCount(), /* isNew= */ true);
      touch(request, /* isNew= */ true);
    } else if (meta.token() != 0 && keys.token() != meta.token()) {
      replies.bare(request, MetaCode.EX);
    } else {
      changeCount(request, meta);
    }
  }

  private void changeCount(MemcachedRequest request, MetaFlags meta) {
    try {
      long count = MemcachedCounter.change(keys, meta.amount(), !meta.countsDown());
      takeChosenToken(meta);
      replies.count(request, count, /* isNew= */ false);
      touch(request, /* isNew= */ false);
    } catch (Decimals.NotANumber notANumber) {
      replies.error(request, Memcached.NOT_A_NUMBER);
    }
  }

  private void set(MemcachedRequest request, MetaFlags meta, boolean found) {
    keys.counts().add(Count.CMD_SET);
    Status status = store(request, meta, found);
    if (status == Status.STORED) {
      takeChosenToken(meta);
    }
    replies.bare(
        request,
        switch (status) {
          case STORED -> MetaCode.HD;
          case EXISTS -> MetaCode.EX;
          case NOT_FOUND -> MetaCode.NF;
          default -> MetaCode.NS;
        });
  }

  private Status store(MemcachedRequest request, MetaFlags meta, boolean found) {
    WriteMode mode = WriteMode.of(meta.mode());
    int flags = meta.clientFlags();
    if (!found && mode.extendsValue() && meta.has('N')) {
      return WriteMode.SET.write(keys, found, request, flags, expiry(meta.firstExpiry()));
    }
    if (!meta.has('C')) {
      return mode.write(keys, found, request, flags, expiry(meta.expiry()));
    }
    boolean replaces = found && (mode == WriteMode.SET || mode == WriteMode.REPLACE);
    if (replaces && meta.has('I') && keys.isOlder(meta.token())) {
      keys.counts().add(Count.CAS_HITS);
      int marks = keys.item().marks();
      mode.write(keys, found, request, flags, keys.expiresAt());
      markIfThere(marks | STALE);
      return Status.STORED;
    }
    return mode.writeOver(meta.token(), keys, found, request, flags, expiry(meta.expiry()));
  }

  private void delete(MemcachedRequest request, MetaFlags meta, boolean found) {
    boolean applies = found && (!meta.has('C') || keys.token() == meta.token());
    if (!keys.counts().add(applies, Count.DELETE_HITS, Count.DELETE_MISSES)) {
      if (!found && !meta.has('C')) {
        keys.remove(); // A hash is a miss here, yet nobody may read it after its delete.
      }
      replies.bare(request, found ? MetaCode.EX : MetaCode.NF);
      return;
    }
    if (meta.has('x')) {
      keys.put(EMPTY, 0, 0, meta.clientFlags(), expiry(meta.expiry()));
    } else if (meta.has('I')) {
      // Written again for a new token, so that a client that won earlier cannot store over it.
      boolean wasRead = keys.item().wasRead();
      keys.putValue(keys.draft());
      if (wasRead) {
        keys.markUsed();
      }
      if (meta.has('T') && keys.isFound()) {
        keys.expire(expiry(meta.expiry()));
      }
    } else {
      keys.remove();
    }
    if (meta.has('I')) {
      markIfThere(STALE);
    }
    takeChosenToken(meta);
    replies.bare(request, MetaCode.HD);
  }

  /** Follows a write, which has given the item a token of the node's. */
  private void takeChosenToken(MetaFlags meta) {
    if (meta.has('E') && keys.isFound()) {
      keys.setToken(meta.newToken());
    }
  }

  /** A write removes an item whose expiry has passed. */
  private void markIfThere(int marks) {
    if (keys.isFound()) {
      keys.item().setMarks(marks);
    }
  }

  private long expiry(long seconds) {
    return MemcachedExpiry.read(seconds, keys.now());
  }
}
