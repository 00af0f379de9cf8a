package dev.ringway.benchmarks.load;

import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * memcached's binary protocol. A read of one key is a Get. One of more is a GetKQ for each and a
 * Noop, as libmemcached sends it, which leaves misses out.
 */
final class BinaryCodec implements Codec, Codec.Write {
  private static final int HEADER_BYTES = 24;
  private static final int CAS_BYTES = 8;
  private static final int FLAGS_BYTES = 4;
  private static final int FLAGS_AND_EXPIRY_BYTES = 8;
  private static final int STATUS_OFFSET = 6;
  private static final int BODY_LENGTH_OFFSET = 8;
  private static final int REQUEST = 0x80;
  private static final int REPLY = 0x81;
  private static final int GET = 0x00;
  private static final int SET = 0x01;
  private static final int NOOP = 0x0a;
  private static final int GETKQ = 0x0d;
  private static final int SUCCESS = 0x00;
  private static final int KEY_NOT_FOUND = 0x01;

  private static final byte[] NOTHING = {};
  private static final byte[] NO_FLAGS = new byte[FLAGS_BYTES];
  private static final byte[] NOT_FOUND = Output.ascii("Not found");

  private static final byte[] NO_MORE = request(NOOP, 0, 0, 0);
  private static final byte[] END = reply(NOOP, SUCCESS, 0, 0, 0);
  private static final byte[] STORED = reply(SET, SUCCESS, 0, 0, 0);
  private static final byte[] MISS = reply(GET, KEY_NOT_FOUND, 0, 0, NOT_FOUND.length);

  private final Dataset data;
  private final byte[] getOne;
  private final byte[] getAnother;
  private final byte[] set;
  private final byte[] hit;
  private final byte[] hitWithKey;

  BinaryCodec(Dataset data) {
    int valueBytes = data.valueBytes();
    this.data = data;
    this.getOne = request(GET, 0, data.keyBytes(), 0);
    this.getAnother = request(GETKQ, 0, data.keyBytes(), 0);
    this.set =
        ByteBuffer.allocate(HEADER_BYTES + FLAGS_AND_EXPIRY_BYTES)
            .put(request(SET, FLAGS_AND_EXPIRY_BYTES, data.keyBytes(), valueBytes))
            .put(NO_FLAGS)
            .putInt(data.expirySeconds())
            .array();
    this.hit = reply(GET, SUCCESS, FLAGS_BYTES, 0, valueBytes);
    this.hitWithKey = reply(GETKQ, SUCCESS, FLAGS_BYTES, data.keyBytes(), valueBytes);
  }

  @Override
  public Write write() {
    return this;
  }

  @Override
  public void put(Output out, int item) {
    out.put(set);
    data.putKey(out, item);
    data.putValue(out, item);
  }

  @Override
  public boolean takeReply(Input in) {
    return await(in, STORED, 0);
  }

  @Override
  public void putRead(Output out, Request request) {
    if (request.count == 1) {
      data.putKeys(out, request, getOne, NOTHING);
    } else {
      data.putKeys(out, request, getAnother, NOTHING);
      out.put(NO_MORE);
    }
  }

  @Override
  public boolean takeRead(Input in, Request request, Misses misses) {
    return request.count == 1 ? takeOne(in, request, misses) : takeMany(in, request, misses);
  }

  private boolean takeOne(Input in, Request request, Misses misses) {
    if (in.startsWith(MISS)) {
      if (!await(in, MISS, NOT_FOUND.length)) {
        return false;
      }
      in.expect(NOT_FOUND);
      request.missTheRest(misses);
      return true;
    }
    if (!await(in, hit, FLAGS_BYTES + data.valueBytes())) {
      return false;
    }
    in.expect(NO_FLAGS);
    data.takeValue(in, request.items[0]);
    return true;
  }

  private boolean takeMany(Input in, Request request, Misses misses) {
    while (!in.startsWith(END)) {
      if (!await(in, hitWithKey, FLAGS_BYTES + data.keyBytes() + data.valueBytes())) {
        return false;
      }
      in.expect(NO_FLAGS);
      int item = data.takeKey(in);
      request.markAnswered(item);
      data.takeValue(in, item);
    }
    if (!await(in, END, 0)) {
      return false;
    }
    request.missTheRest(misses);
    return true;
  }

  /** Consumes this header, whatever its CAS token, once its body has arrived too. */
  private static boolean await(Input in, byte[] header, int bodyBytes) {
    if (in.has(header.length) && !in.startsWith(header)) {
      ByteBuffer found = ByteBuffer.wrap(in.peek(header.length));
      throw new BadReplyException(
          "unexpected reply to opcode 0x%02x: status 0x%02x, %d bytes after its extras and key"
              .formatted(
                  found.get(1),
                  found.getShort(STATUS_OFFSET),
                  found.getInt(BODY_LENGTH_OFFSET) - found.get(4) - found.getShort(2)));
    }
    if (!in.has(HEADER_BYTES + bodyBytes)) {
      return false;
    }
    in.skip(HEADER_BYTES);
    return true;
  }

  private static byte[] request(int opcode, int extrasBytes, int keyBytes, int valueBytes) {
    return ByteBuffer.allocate(HEADER_BYTES)
        .put((byte) REQUEST)
        .put((byte) opcode)
        .putShort((short) keyBytes)
        .put((byte) extrasBytes)
        .putInt(BODY_LENGTH_OFFSET, extrasBytes + keyBytes + valueBytes)
        .array();
  }

  /** Returns a reply's header as far as the CAS token, which cannot be foreseen. */
  private static byte[] reply(
      int opcode, int status, int extrasBytes, int keyBytes, int valueBytes) {
    byte[] header = request(opcode, extrasBytes, keyBytes, valueBytes);
    ByteBuffer.wrap(header).put((byte) REPLY).putShort(STATUS_OFFSET, (short) status);
    return Arrays.copyOf(header, HEADER_BYTES - CAS_BYTES);
  }
}
