package dev.ringway.node;

import dev.ringway.protocol.Output;
import dev.ringway.protocol.Resp;
import dev.ringway.protocol.RespRequest;
import dev.ringway.store.Store;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/**
 * DUMP and RESTORE, which carry an item from one node to another. Redis cannot read the payload:
 *
 * <pre>
 * "RWY" | format version 1 | memcached flags 4 | value | CRC-32C of all before it 4
 * </pre>
 */
final class RespDumps {
  private static final int FORMAT = 'R' << 24 | 'W' << 16 | 'Y' << 8 | 1;
  private static final int FLAGS_AT = Integer.BYTES;
  private static final int VALUE_AT = FLAGS_AT + Integer.BYTES;
  private static final int OVERHEAD_BYTES = VALUE_AT + Integer.BYTES;
  private static final int PAYLOAD_ARGUMENT = 3;

  private final Keyspace keys;
  private final Output out;
  private final CRC32C crc = new CRC32C();

  RespDumps(Keyspace keys, Output out) {
    this.keys = keys;
    this.out = out;
  }

  /** It is no use of the item: copying a cache must not change what it evicts. */
  void dump() {
    if (!keys.find(0)) {
      Resp.nil(out);
      return;
    }
    int length = keys.valueLength();
    int at = Resp.reserveBulk(out, length + OVERHEAD_BYTES);
    ByteBuffer bytes = ByteBuffer.wrap(out.bytes());
    bytes.putInt(at, FORMAT).putInt(at + FLAGS_AT, keys.item().flags());
    keys.item().copyValue(out.bytes(), at + VALUE_AT);
    bytes.putInt(at + VALUE_AT + length, checksum(out.bytes(), at, length));
  }

  void restore(RespRequest request) {
    boolean replaces = false;
    boolean absolute = false;
    for (int option = PAYLOAD_ARGUMENT + 1; option < request.arguments(); option++) {
      if (request.is(option, "REPLACE")) {
        replaces = true;
      } else if (request.is(option, "ABSTTL")) {
        absolute = true;
      } else {
        throw RespError.syntax();
      }
    }
    if (keys.find(0) && !replaces) {
      throw new RespError("-BUSYKEY Target key name already exists.");
    }
    put(request, expiresAt(request.integer(2), absolute));
    Resp.ok(out);
  }

  private long expiresAt(long ttl, boolean absolute) {
    if (ttl < 0) {
      throw new RespError("-ERR Invalid TTL value, must be >= 0");
    }
    if (ttl == 0) {
      return Store.NEVER;
    }
    // The time left of the latest possible expiry must not overflow when it is restored later.
    long now = keys.now();
    return absolute ? ttl : now + Math.min(ttl, Long.MAX_VALUE - now);
  }

  private void put(RespRequest request, long expiresAt) {
    ByteBuffer bytes = ByteBuffer.wrap(request.bytes());
    int at = request.offset(PAYLOAD_ARGUMENT);
    int length = request.length(PAYLOAD_ARGUMENT) - OVERHEAD_BYTES;
    if (length < 0
        || bytes.getInt(at) != FORMAT
        || bytes.getInt(at + VALUE_AT + length) != checksum(request.bytes(), at, length)) {
      throw new RespError("-ERR DUMP payload version or checksum are wrong");
    }
    if (length > keys.maxValueBytes()) {
      throw RespError.valueTooLarge(keys.maxValueBytes());
    }
    keys.put(request.bytes(), at + VALUE_AT, length, bytes.getInt(at + FLAGS_AT), expiresAt);
  }

  private int checksum(byte[] bytes, int payload, int valueLength) {
    crc.reset();
    crc.update(bytes, payload, VALUE_AT + valueLength);
    return (int) crc.getValue();
  }
}
