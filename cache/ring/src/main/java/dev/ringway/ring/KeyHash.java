package dev.ringway.ring;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import java.util.Locale;

/**
 * A function from a key to 32 bits. All but {@link #XXH3} are twemproxy's, with its departures from
 * the standard functions of the same names.
 */
public enum KeyHash {
  /** The low half of the 64-bit XXH3. */
  XXH3,
  ONE_AT_A_TIME,
  MD5,
  CRC16,
  /** Only 15 bits of the checksum, as in libmemcached. */
  CRC32,
  /** The standard CRC-32. */
  CRC32A,
  FNV1_64,
  FNV1A_64,
  FNV1_32,
  FNV1A_32,
  HSIEH,
  MURMUR,
  JENKINS;

  private static final Hasher64 XXH3_64 = Hashing.xxh3_64();

  int of(byte[] key, int offset, int length) {
    return switch (this) {
      case XXH3 -> (int) XXH3_64.hashBytesToLong(key, offset, length);
      case ONE_AT_A_TIME -> Jenkins.oneAtATime(key, offset, length);
      case MD5 -> Bytes.int32(Md5.digest(key, offset, length), 0);
      case CRC16 -> Crc.crc16(key, offset, length);
      case CRC32 -> (Crc.crc32(key, offset, length) >>> 16) & 0x7fff;
      case CRC32A -> Crc.crc32(key, offset, length);
      case FNV1_64 -> Fnv.BITS_64.multiplyFirst(key, offset, length);
      case FNV1A_64 -> Fnv.BITS_64.xorFirst(key, offset, length);
      case FNV1_32 -> Fnv.BITS_32.multiplyFirst(key, offset, length);
      case FNV1A_32 -> Fnv.BITS_32.xorFirst(key, offset, length);
      case HSIEH -> Hsieh.hash(key, offset, length);
      case MURMUR -> Murmur2.hash(key, offset, length);
      case JENKINS -> Jenkins.lookup3(key, offset, length);
    };
  }

  int of(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return of(bytes, 0, bytes.length);
  }

  /** Returns the name as a configuration file spells it. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
