package dev.ringway.node;

import dev.ringway.protocol.Output;
import dev.ringway.protocol.Resp;
import dev.ringway.protocol.RespRequest;
import dev.ringway.store.Store;
import dev.ringway.store.ValueType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The RESP commands that read and write whole values. */
final class RespStrings {
  private final Keyspace keys;
  private final Output out;
  private final Replies replies;
  private final SetOptions options = new SetOptions();

  RespStrings(Keyspace keys, Output out, Replies replies) {
    this.keys = keys;
    this.out = out;
    this.replies = replies;
  }

  /** The client is null in a transaction, whose replies must stay in the output. */
  void get(@Nullable Client client) {
    boolean found = keys.read(0, ValueType.STRING);
    if (found && keys.valueLength() >= Client.LARGE_VALUE_BYTES && client != null) {
      Resp.beginBulk(out, keys.valueLength());
      client.queueWithValue(out, keys.item());
      out.endLine();
    } else {
      writeValue(found);
    }
    keys.markUsed();
  }

  void getMany(RespRequest request) {
    keys.locks().lockAllKeys();
    Resp.array(out, request.keys());
    for (int key = 0; key < request.keys(); key++) {
      writeValue(keys.read(key));
      keys.markUsed();
      replies.checkSize();
    }
  }

  void getAndDelete() {
    writeValue(keys.read(0, ValueType.STRING));
    keys.remove();
  }

  void getAndExpire(RespRequest request) {
    options.read(request, 2);
    boolean found = keys.read(0, ValueType.STRING);
    writeValue(found);
    long expiresAt = found ? options.expiresAt(request, keys.now()) : Store.NEVER;
    if (expiresAt != Store.NEVER || (options.persists && keys.expiresAt() != Store.NEVER)) {
      keys.expire(expiresAt);
    }
    keys.markUsed();
  }

  void getAndSet(RespRequest request) {
    checkSize(request, 2);
    writeValue(keys.read(0, ValueType.STRING));
    put(request, 2, Store.NEVER);
  }

  void set(RespRequest request) {
    options.read(request, 3);
    long expiresAt = options.expiresAt(request, keys.now());
    checkSize(request, 2);
    boolean readsOldValue = options.returnsOldValue || options.expectedValue > 0;
    boolean found = readsOldValue ? keys.find(0, ValueType.STRING) : keys.findAny(0);
    boolean allowed = found ? !options.onlyIfAbsent : !options.onlyIfPresent;
    if (options.expectedValue > 0) {
      allowed = found && valueEquals(request, options.expectedValue);
    }
    if (options.returnsOldValue) {
      writeValue(found);
    } else if (allowed) {
      Resp.ok(out);
    } else {
      replies.nil();
    }
    if (allowed) {
      put(request, 2, options.keepsExpiry ? keys.expiresAt() : expiresAt);
    }
  }

  void setExpiring(RespRequest request, ExpiryUnit unit) {
    long expiresAt = unit.readPositive(request, 2, keys.now());
    checkSize(request, 3);
    keys.find(0);
    put(request, 3, expiresAt);
    Resp.ok(out);
  }

  void setMany(RespRequest request) {
    keys.locks().lockAllKeys();
    putPairs(request);
    Resp.ok(out);
  }

  void setManyIfAllAbsent(RespRequest request) {
    keys.locks().lockAllKeys();
    for (int key = 0; key < request.keys(); key++) {
      if (keys.findAny(key)) {
        Resp.integer(out, 0);
        return;
      }
    }
    putPairs(request);
    Resp.integer(out, 1);
  }

  private void putPairs(RespRequest request) {
    boolean pins = false;
    for (int key = 0; key < request.keys(); key++) {
      int name = request.keyArgument(key);
      checkSize(request, name + 1);
      pins |= keys.item().isPinned(request.bytes(), request.offset(name), request.length(name));
    }
    if (pins) {
      requireRoomForPairs(request);
    }
    for (int key = 0; key < request.keys(); key++) {
      keys.find(key);
      put(request, request.keyArgument(key) + 1, Store.NEVER);
    }
  }

  /** The shard of each pinned key must have room for all pairs, so none is refused halfway. */
  private void requireRoomForPairs(RespRequest request) {
    long bytes = 0;
    for (int argument = 1; argument < request.arguments(); argument++) {
      bytes += request.length(argument);
    }
    for (int key = 0; key < request.keys(); key++) {
      keys.find(key);
      keys.item().requireRoom(request.keys(), bytes);
    }
  }

  private boolean valueEquals(RespRequest request, int argument) {
    Output value = keys.draft();
    int from = request.offset(argument);
    return Arrays.equals(
        value.bytes(), 0, value.size(), request.bytes(), from, from + request.length(argument));
  }

  private void checkSize(RespRequest request, int value) {
    if (request.length(value) > keys.maxValueBytes()) {
      throw RespError.valueTooLarge(keys.maxValueBytes());
    }
  }

  private void put(RespRequest request, int value, long expiresAt) {
    keys.put(request.bytes(), request.offset(value), request.length(value), 0, expiresAt);
  }

  private void writeValue(boolean found) {
    if (!found) {
      replies.nil();
      return;
    }
    int length = keys.valueLength();

    int content = Resp.reserveBulk(out, length);
    keys.item().copyValue(out.bytes(), content);
  }
}
