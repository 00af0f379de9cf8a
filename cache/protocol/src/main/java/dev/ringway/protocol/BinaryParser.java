package dev.ringway.protocol;

import static dev.ringway.protocol.Binary.HEADER_BYTES;

/** Reads a binary request as the command that does the same. Argument 0 is its header. */
final class BinaryParser {
  static final String UNKNOWN = "ERROR";

  private static final String INVALID = "CLIENT_ERROR Invalid arguments: ";

  /** As the expiry of a counter, it says not to create one. */
  private static final long MUST_EXIST = 0xffffffffL;

  private BinaryParser() {}

  /** For a request that has been begun. Returns false if it has not all arrived. */
  static boolean parse(MemcachedRequest request, int to, int maxValueBytes) {
    byte[] bytes = request.bytes();
    int from = request.start();
    if (to - from < HEADER_BYTES) {
      return false;
    }
    request.tidy = false;
    request.meta.clear();
    request.addArgument(from, HEADER_BYTES);
    int extras = bytes[from + Binary.EXTRAS_LENGTH_AT] & 0xff;
    int key = Binary.keyLength(bytes, from);
    long body = Binary.unsignedIntAt(bytes, from + Binary.BODY_LENGTH_AT);
    long end = from + (long) HEADER_BYTES + body;
    if (bytes[from] != Binary.REQUEST_MAGIC || extras + key > body || end > Integer.MAX_VALUE) {
      request.refuseAndClose(INVALID + "this is no header of the binary protocol", to);
      return true;
    }
    request.endAt((int) end);
    request.addArgument(from + HEADER_BYTES + extras, key);
    request.valueOffset = request.offset(1) + key;
    request.valueLength = (int) body - extras - key;
    BinaryCommand binary = BinaryCommand.of(bytes[from + Binary.OPCODE_AT]);
    if (binary == null) {
      request.refuse(UNKNOWN);
    } else if (key > MemcachedRequest.MAX_KEY_BYTES) {
      request.refuse(INVALID + "a key is longer than 250 bytes; shorten or hash it");
    } else if (!fits(binary, extras, key, request.valueLength)) {
      request.refuse(INVALID + "the extras, key or value do not fit " + binary);
    } else if ((request.valueLength > maxValueBytes ? request.valueOffset : end) > to) {
      return false;
    } else {
      translate(binary, request, extras);
      checkSizes(request, maxValueBytes);
    }
    return true;
  }

  private static boolean fits(BinaryCommand binary, int extras, int key, int value) {
    return (extras == binary.extrasBytes || (extras == 0 && binary == BinaryCommand.FLUSH))
        && (binary.command.isMeta() == (key > 0) || binary == BinaryCommand.STAT || binary.isSasl())
        && (value == 0 || binary.command.hasValue() || binary.isSasl());
  }

  private static void translate(BinaryCommand binary, MemcachedRequest request, int extrasBytes) {
    byte[] bytes = request.bytes();
    int extras = request.start() + HEADER_BYTES;
    MetaFlags meta = request.meta;
    request.command = binary.command;
    request.setKeys(1, binary.command.isMeta() ? 1 : 0, 1);
    meta.addAll(binary.flags);
    meta.mode = binary.mode;
    if (bytes[request.start() + Binary.OPCODE_AT] == binary.quietOpcode) {
      meta.add('q');
    }
    long token = Binary.longAt(bytes, request.start() + Binary.TOKEN_AT);
    if (token != 0 && binary.command != MemcachedCommand.MG) {
      meta.add('C');
      meta.token = token;
    }
    switch (binary) {
      case GAT, GATK, TOUCH -> meta.expiry = Binary.unsignedIntAt(bytes, extras);
      case SET, ADD, REPLACE -> {
        meta.clientFlags = Binary.intAt(bytes, extras);
        meta.expiry = Binary.unsignedIntAt(bytes, extras + Integer.BYTES);
        meta.addAll(meta.clientFlags == 0 ? 0 : MetaFlags.bit('F'));
        meta.addAll(meta.expiry == 0 ? 0 : MetaFlags.bit('T'));
        // With a token, each of the three is a cas.
        meta.mode = token == 0 ? binary.mode : 'S';
      }
      case INCREMENT, DECREMENT -> {
        meta.amount = Binary.longAt(bytes, extras);
        meta.firstCount = Binary.longAt(bytes, extras + Long.BYTES);
        meta.firstExpiry = Binary.unsignedIntAt(bytes, extras + 2 * Long.BYTES);
        if (meta.firstExpiry != MUST_EXIST) {
          meta.add('N');
        }
      }
      case FLUSH -> request.expiry = extrasBytes == 0 ? 0 : Binary.unsignedIntAt(bytes, extras);
      default -> {}
    }
  }

  private static void checkSizes(MemcachedRequest request, int maxValueBytes) {
    if (request.length(1) > MetaKeys.MAX_ENCODABLE_BYTES
        && MetaKeys.needsBase64(request.bytes(), request.offset(1), request.length(1))) {
      request.refuse(
          INVALID
              + "a key with a space, a newline or a zero byte is longer than 186 bytes; shorten or hash it");
    } else if (request.valueLength > maxValueBytes) {
      request.isTooLarge = true;
      request.refuse(Memcached.tooLarge(maxValueBytes));
    }
  }
}
