package dev.ringway.node;

import dev.ringway.protocol.Decimals;
import dev.ringway.protocol.Memcached;
import dev.ringway.protocol.Memcached.Status;
import dev.ringway.protocol.MemcachedCommand;
import dev.ringway.protocol.MemcachedRequest;
import dev.ringway.protocol.Output;
import dev.ringway.protocol.Protocol;
import dev.ringway.store.Cursor;

/** The data commands of memcached's protocols. */
final class MemcachedCommands implements Commands<MemcachedRequest> {
  private final Keyspace keys;
  private final Cursor item;
  private final Counts counts;
  private final Output out;
  private final MetaReplies replies;
  private final MetaCommands meta;

  MemcachedCommands(Keyspace keys, Output out) {
    this.keys = keys;
    item = keys.item();
    counts = keys.counts();
    this.out = out;
    replies = new MetaReplies(keys, out);
    meta = new MetaCommands(keys, replies);
  }

  @Override
  public void run(MemcachedRequest request, Client client) {
    switch (request.command()) {
      case GET, GETS, GAT, GATS -> get(request, client);
      case SET -> store(request, WriteMode.SET);
      case ADD -> store(request, WriteMode.ADD);
      case REPLACE -> store(request, WriteMode.REPLACE);
      case APPEND -> store(request, WriteMode.APPEND);
      case PREPEND -> store(request, WriteMode.PREPEND);
      case CAS -> compareAndStore(request).writeTo(out);
      case INCR, DECR -> count(request);
      case DELETE -> {
        boolean found = counts.add(keys.find(0), Count.DELETE_HITS, Count.DELETE_MISSES);
        (found ? Status.DELETED : Status.NOT_FOUND).writeTo(out);
        keys.remove();
      }
      case TOUCH -> touch(request).writeTo(out);
      case FLUSH_ALL -> {
        keys.flushAt(expiresAt(request));
        counts.add(Count.CMD_FLUSH);
        replies.flushed(request);
      }
      case MG, MS, MD, MA, ME -> meta.run(request);
      case LRU_CRAWLER -> Metadump.begin(request, keys, client, out);
      case MN, VERBOSITY, DEADLINE, STATS, VERSION, QUIT ->
          throw new AssertionError(request.command());
    }
  }

  @Override
  public boolean onlyReads(MemcachedRequest request) {
    return request.command() == MemcachedCommand.GET || request.command() == MemcachedCommand.GETS;
  }

  /** As in memcached, a set that is too large must not leave the value that it meant to replace. */
  @Override
  public void refused(MemcachedRequest request) {
    if (!request.isTooLarge()) {
      return;
    }
    counts.add(Count.STORE_TOO_LARGE);
    if (request.command() == MemcachedCommand.MS) {
      meta.removeWhatItWouldSet(request);
    } else if (request.command() == MemcachedCommand.SET
        && request.length(1) <= MemcachedRequest.MAX_KEY_BYTES
        && keys.findArgument(1)) {
      keys.remove();
    }
  }

  private void get(MemcachedRequest request, Client client) {
    MemcachedCommand command = request.command();
    boolean withToken = command == MemcachedCommand.GETS || command == MemcachedCommand.GATS;
    boolean touches = command == MemcachedCommand.GAT || command == MemcachedCommand.GATS;
    int start = out.size();
    for (int key = 0; key < request.keys(); key++) {
      if (!(touches ? findToTouch(key) : keys.read(key))) {
        continue;
      }
      if (out.size() > Keyspace.MAX_REPLY_BYTES - item.valueLength()) {
        out.truncate(start);
        Protocol.MEMCACHED.writeReplyTooLarge(out, Keyspace.MAX_REPLY_BYTES);
        return;
      }
      beginValue(request, key, withToken);
      // After a touch or another key, an error may yet take the reply's place.
      if (item.valueLength() >= Client.LARGE_VALUE_BYTES && !touches && request.keys() == 1) {
        client.queueWithValue(out, item);
      } else {
        int at = out.reserve(item.valueLength());
        item.copyValue(out.bytes(), at);
      }
      out.endLine();
      if (touches) {
        keys.expire(expiresAt(request));
      }
      keys.markUsed();
    }
    Status.END.writeTo(out);
  }

  private void beginValue(MemcachedRequest request, int key, boolean withToken) {
    Memcached.beginValue(out, request, request.keyArgument(key), item.flags(), item.valueLength());
    if (withToken) {
      out.write(' ');
      out.writeUnsigned(keys.token());
    }
    out.endLine();
  }

  private void store(MemcachedRequest request, WriteMode mode) {
    counts.add(Count.CMD_SET);
    mode.write(keys, keys.find(0), request, request.flags(), expiresAt(request)).writeTo(out);
  }

  private Status compareAndStore(MemcachedRequest request) {
    counts.add(Count.CMD_SET);
    return WriteMode.SET.writeOver(
        request.number(), keys, keys.find(0), request, request.flags(), expiresAt(request));
  }

  private boolean findToTouch(int key) {
    return counts.add(keys.find(key), Count.TOUCH_HITS, Count.TOUCH_MISSES);
  }

  private Status touch(MemcachedRequest request) {
    if (!findToTouch(0)) {
      return Status.NOT_FOUND;
    }
    keys.expire(expiresAt(request));
    keys.markUsed();
    return Status.TOUCHED;
  }

  private void count(MemcachedRequest request) {
    boolean up = request.command() == MemcachedCommand.INCR;
    if (!keys.find(0)) {
      counts.add(up ? Count.INCR_MISSES : Count.DECR_MISSES);
      Status.NOT_FOUND.writeTo(out);
      return;
    }
    try {
      out.writeUnsigned(MemcachedCounter.change(keys, request.number(), up));
      out.endLine();
    } catch (Decimals.NotANumber notANumber) {
      out.writeLine(Memcached.NOT_A_NUMBER);
    }
  }

  private long expiresAt(MemcachedRequest request) {
    return MemcachedExpiry.read(request.expiry(), keys.now());
  }
}
