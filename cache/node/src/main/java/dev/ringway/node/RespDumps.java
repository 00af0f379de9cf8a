package dev.ringway.node;

import dev.ringway.protocol.Output;
import dev.ringway.protocol.Resp;
import dev.ringway.protocol.RespRequest;
import dev.ringway.store.Store;
import dev.ringway.store.ValueType;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/**
 * DUMP and RESTORE, which carry an item from one node to another. Redis cannot read the payload:
 *
 * <pre>
 * "RWY" for a string, "RWH" for a hash | format version 1 | memcached flags 4 | value
 *     | CRC-32C of all before it 4
 * </pre>
 */
final class RespDumps {
  private static final int STRING = 'R' << 24 | 'W' << 16 | 'Y' << 8 | 1;
  private static final int HASH = 'R' << 24 | 'W' << 16 | 'H' << 8 | 1;
  private static final int FLAGS_AT = Integer.BYTES;
  private static final int VALUE_AT = FLAGS_AT + Integer.BYTES;
  private static final int OVERHEAD_BYTES = VALUE_AT + Integer.BYTES;
  private static final int PAYLOAD_ARGUMENT = 3;

  private final Keyspace keys;
  private final Output out;
  private final Replies replies;
  private final Fields fields;
  private final CRC32C crc = new CRC32C();

  RespDumps(Keyspace keys, Output out, Replies replies, Fields fields) {
    this.keys = keys;
    this.out = out;
    this.fields = fields;
    this.replies = replies;
  }

  /** It is no use of the item: copying a cache must not change what it evicts. */
  void dump() {
    if (!keys.findAny(0)) {
      replies.nil();
      return;
    }
    int length = keys.valueLength();
    int at = Resp.reserveBulk(out, length + OVERHEAD_BYTES);
    ByteBuffer bytes = ByteBuffer.wrap(out.bytes());
    bytes.putInt(at, keys.item().type() == ValueType.HASH ? HASH : STRING);
    bytes.putInt(at + FLAGS_AT, keys.item().flags());
    keys.item().copyValue(out.bytes(), at + VALUE_AT);
    bytes.putInt(at + VALUE_AT + length, checksum(out.bytes(), at, length));
  }

  void restore(RespRequest request) {
    boolean replaces = false;
    boolean absolute = false;
    boolean hinted = false;
    for (int option = PAYLOAD_ARGUMENT + 1; option < request.arguments(); option++) {
      if (request.is(option, "REPLACE")) {
        replaces = true;
      } else if (request.is(option, "ABSTTL")) {
        absolute = true;
      } else if (!hinted && option + 1 < request.arguments() && isEvictionHint(request, option)) {
        hinted = true;
        option++;
      } else {
        throw RespError.syntax();
      }
    }
    if (keys.findAny(0) && !replaces) {
      throw new RespError("-BUSYKEY Target key name already exists.");
    }
    put(request, expiresAt(request.integer(2), absolute));
    Resp.ok(out);
  }

  /** These are for Redis's eviction policies, and are checked but not used. */
  private static boolean isEvictionHint(RespRequest request, int option) {
    boolean isIdleTime = request.is(option, "IDLETIME");
    if (!isIdleTime && !request.is(option, "FREQ")) {
      return false;
    }
    long value = request.integer(option + 1);
    if (isIdleTime && value < 0) {
      throw new RespError("-ERR Invalid IDLETIME value, must be >= 0");
    }
    if (!isIdleTime && (value < 0 || value > 255)) {
      throw new RespError("-ERR Invalid FREQ value, must be >= 0 and <= 255");
    }
    return true;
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
        || (bytes.getInt(at) != STRING && bytes.getInt(at) != HASH)
        || bytes.getInt(at + VALUE_AT + length) != checksum(request.bytes(), at, length)) {
      throw new RespError("-ERR DUMP payload version or checksum are wrong");
    }
    if (length > keys.maxValueBytes()) {
      throw RespError.valueTooLarge(keys.maxValueBytes());
    }
    ValueType type = bytes.getInt(at) == HASH ? ValueType.HASH : ValueType.STRING;
    if (type == ValueType.HASH) {
      checkHash(request.bytes(), at + VALUE_AT, length);
    }
    keys.put(type, request.bytes(), at + VALUE_AT, length, bytes.getInt(at + FLAGS_AT), expiresAt);
  }

  /** Anyone can make a checksum, and the hash commands trust what is stored. */
  private void checkHash(byte[] bytes, int offset, int length) {
    Output encoded = new Output();
    encoded.write(bytes, offset, length);
    if (!fields.load(encoded) || !fields.areSomeAndDistinct()) {
      throw new RespError("-ERR Bad data format");
    }
  }

  private int checksum(byte[] bytes, int payload, int valueLength) {
    crc.reset();
    crc.update(bytes, payload, VALUE_AT + valueLength);
    return (int) crc.getValue();
  }
}
