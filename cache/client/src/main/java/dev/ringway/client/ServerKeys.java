package dev.ringway.client;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.ringway.protocol.Pinned;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.UUID;

/**
 * Names the keys of one cache on the servers: {@code rw/CACHE/KEY}.
 *
 * <p>Every character but letters, digits and {@code -_.} is escaped, so different keys stay
 * different, any server takes them, and none holds a hash tag. A text that would be too long is
 * replaced by {@code =} and its SHA-256.
 */
final class ServerKeys {
  private static final String ROOT = "rw/";
  private static final String GENERATION = "!";
  private static final int MAX_NAME_BYTES = 64;
  private static final int MAX_TEXT_BYTES = 160;
  private static final HexFormat HEX = HexFormat.of();
  private static final boolean[] IS_PLAIN = new boolean[128];

  static {
    for (char c = 0; c < IS_PLAIN.length; c++) {
      IS_PLAIN[c] = Character.isLetterOrDigit(c) || "-_.".indexOf(c) >= 0;
    }
  }

  private final String prefix;
  private final byte[] prefixBytes;

  private ServerKeys(String root, String name, String kind) {
    if (name.isBlank()) {
      throw new IllegalArgumentException("the name is blank; give one such as \"users\"");
    }
    prefix = root + escape(name, MAX_NAME_BYTES) + "/" + kind;
    prefixBytes = prefix.getBytes(US_ASCII);
  }

  static ServerKeys ofCache(String name) {
    return new ServerKeys(ROOT, name, "");
  }

  static ServerKeys ofCounters(String name) {
    return new ServerKeys(ROOT, name, "+");
  }

  static ServerKeys ofRecords(String name) {
    return new ServerKeys(Pinned.PREFIX, name, "");
  }

  /** The text of a key whose type makes it the same in every process. */
  static String textOf(Object key) {
    if (key instanceof String text) {
      return text;
    } else if (key instanceof Number || key instanceof UUID) {
      return key.toString();
    } else if (key instanceof Enum<?> constant) {
      return constant.name();
    }
    throw new IllegalArgumentException(
        "a key of %s has no text that is sure to be the same in every process; set keyText"
            .formatted(key.getClass()));
  }

  /** Returns what all keys of this key's cache begin with. */
  static String prefixOf(String serverKey) {
    return serverKey.substring(0, serverKey.indexOf('/', ROOT.length()) + 1);
  }

  static boolean isGeneration(String serverKey, String prefix) {
    return serverKey.startsWith(GENERATION, prefix.length());
  }

  String prefix() {
    return prefix;
  }

  byte[] of(String text) {
    int length = text.length();
    if (length > MAX_TEXT_BYTES) {
      return escaped(text);
    }
    byte[] key = Arrays.copyOf(prefixBytes, prefixBytes.length + length);
    for (int i = 0; i < length; i++) {
      char c = text.charAt(i);
      if (!isPlain(c)) {
        return escaped(text);
      }
      key[prefixBytes.length + i] = (byte) c;
    }
    return key;
  }

  /** The index is not last, where some of twemproxy's hashes would hardly notice it. */
  byte[] ofGeneration(int index) {
    return (prefix + GENERATION + index + "-generation").getBytes(US_ASCII);
  }

  private byte[] escaped(String text) {
    return prefix.concat(escape(text, MAX_TEXT_BYTES)).getBytes(US_ASCII);
  }

  /** Works on chars, since UTF-8 would turn every lone surrogate into the same byte. */
  private static String escape(String text, int maxBytes) {
    StringBuilder out = new StringBuilder(text.length() + 16);
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (isPlain(c)) {
        out.append(c);
      } else if (c <= 0xff) {
        HEX.toHexDigits(out.append('%'), (byte) c);
      } else {
        out.append("%u").append(HEX.toHexDigits(c));
      }
    }
    return out.length() <= maxBytes ? out.toString() : "=" + digest(out.toString());
  }

  private static boolean isPlain(char c) {
    return c < IS_PLAIN.length && IS_PLAIN[c];
  }

  private static String digest(String ascii) {
    try {
      return HEX.formatHex(MessageDigest.getInstance("SHA-256").digest(ascii.getBytes(US_ASCII)));
    } catch (NoSuchAlgorithmException impossible) {
      throw new IllegalStateException(impossible);
    }
  }
}
