package dev.ringway.protocol;

import java.util.Arrays;
import java.util.Base64;

/** Keys of any bytes, which a meta command carries in base64. */
public final class MetaKeys {
  /** The limit on a key counts its base64, which is a third longer. */
  static final int MAX_ENCODABLE_BYTES = MemcachedRequest.MAX_KEY_BYTES / 4 * 3;

  private MetaKeys() {}

  /** Whether no line could hold the key as it is. */
  public static boolean needsBase64(byte[] key, int offset, int length) {
    int end = offset + length;
    for (int at = Bytes.indexOfBlank(key, offset, end);
        at < end;
        at = Bytes.indexOfBlank(key, at + 1, end)) {
      if (key[at] == ' ' || key[at] == '\n' || key[at] == 0) {
        return true;
      }
    }
    return false;
  }

  static void writeBase64(byte[] key, int offset, int length, Output out) {
    out.write(Base64.getEncoder().encode(Arrays.copyOfRange(key, offset, offset + length)));
  }

  /** Returns no bytes for anything but padded base64. */
  static byte[] decode(byte[] text) {
    try {
      return text.length % 4 == 0 ? Base64.getDecoder().decode(text) : new byte[0];
    } catch (IllegalArgumentException notBase64) {
      return new byte[0];
    }
  }
}
