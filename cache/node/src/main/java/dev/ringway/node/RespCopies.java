package dev.ringway.node;

import dev.ringway.protocol.Output;
import dev.ringway.protocol.Resp;
import dev.ringway.protocol.RespRequest;
import dev.ringway.store.Databases;
import dev.ringway.store.Store;
import dev.ringway.store.ValueType;
import java.util.Arrays;

/**
 * The RESP commands that give an item another name or database, with its type, flags and expiry.
 */
final class RespCopies {
  private final Keyspace keys;
  private final Output out;

  RespCopies(Keyspace keys, Output out) {
    this.keys = keys;
    this.out = out;
  }

  /** Returns whether the key has a new name. */
  boolean rename(RespRequest request, boolean replaces) {
    keys.locks().lockAllKeys();
    if (!keys.findAny(0)) {
      throw new RespError("-ERR no such key");
    }
    return !namesOneKeyTwice(request) && transfer(1, keys.database(), replaces, /* moves= */ true);
  }

  void move(RespRequest request) {
    int database = database(request, 2);
    if (database == keys.database()) {
      throw sameObject();
    }
    keys.locks().lockAllKeys();
    Resp.integer(out, transfer(0, database, /* replaces= */ false, /* moves= */ true) ? 1 : 0);
  }

  void copy(RespRequest request) {
    int database = keys.database();
    boolean replaces = false;
    for (int option = 3; option < request.arguments(); option++) {
      if (request.is(option, "REPLACE")) {
        replaces = true;
      } else if (request.is(option, "DB") && option + 1 < request.arguments()) {
        database = database(request, ++option);
      } else {
        throw RespError.syntax();
      }
    }
    if (database == keys.database() && namesOneKeyTwice(request)) {
      throw sameObject();
    }
    keys.locks().lockAllKeys();
    Resp.integer(out, transfer(1, database, replaces, /* moves= */ false) ? 1 : 0);
  }

  /** From the request's first key to one of its keys in a database. Says whether it happened. */
  private boolean transfer(int target, int database, boolean replaces, boolean moves) {
    int home = keys.database();
    keys.locks().select(database);
    boolean isTaken = keys.findAny(target);
    keys.locks().select(home);
    if ((isTaken && !replaces) || !keys.findAny(0)) {
      return false;
    }
    ValueType type = keys.item().type();
    int flags = keys.item().flags();
    long expiresAt = keys.expiresAt();
    Output value = keys.draft();
    if (moves) {
      keys.findAny(target);
      keys.item().requireRoom(1, (long) Store.MAX_KEY_BYTES + value.size());
      keys.findAny(0);
      keys.remove();
    }
    keys.locks().select(database);
    keys.find(target);
    keys.put(type, value.bytes(), 0, value.size(), flags, expiresAt);
    return true;
  }

  private static int database(RespRequest request, int argument) {
    long database = request.integer(argument);
    if (database < 0 || database >= Databases.COUNT) {
      throw new RespError(Resp.NO_SUCH_DATABASE);
    }
    return (int) database;
  }

  private static boolean namesOneKeyTwice(RespRequest request) {
    return Arrays.equals(request.copyOf(1), request.copyOf(2));
  }

  private static RespError sameObject() {
    return new RespError("-ERR source and destination objects are the same");
  }
}
