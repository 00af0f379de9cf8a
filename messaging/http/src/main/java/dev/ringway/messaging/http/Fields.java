package dev.ringway.messaging.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * The stored form of requests and responses.
 *
 * <pre>
 * format:1  count:4  (length:4 text)*  body
 * </pre>
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
record Fields(List<String> texts, byte[] body) {
  private static final byte FORMAT = 1;

  byte[] encode() {
    List<byte[]> encoded = texts.stream().map(text -> text.getBytes(UTF_8)).toList();
    int textBytes = encoded.stream().mapToInt(text -> Integer.BYTES + text.length).sum();
    ByteBuffer out = ByteBuffer.allocate(1 + Integer.BYTES + textBytes + body.length);
    out.put(FORMAT).putInt(encoded.size());
    encoded.forEach(text -> out.putInt(text.length).put(text));
    return out.put(body).array();
  }

  static Fields decode(byte[] bytes, int leastTexts) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    int count = take(in, 1)[0] == FORMAT ? number(in) : 0;
    if (count < leastTexts) {
      throw malformed();
    }
    List<String> texts = new ArrayList<>();
    while (texts.size() < count) {
      texts.add(new String(take(in, number(in)), UTF_8));
    }
    return new Fields(texts, take(in, in.remaining()));
  }

  private static int number(ByteBuffer in) {
    return ByteBuffer.wrap(take(in, Integer.BYTES)).getInt();
  }

  private static byte[] take(ByteBuffer in, int length) {
    if (length < 0 || length > in.remaining()) {
      throw malformed();
    }
    byte[] bytes = new byte[length];
    in.get(bytes);
    return bytes;
  }

  private static IllegalArgumentException malformed() {
    return new IllegalArgumentException(
        "the bytes are no queued request or response in the format of this release");
  }
}
