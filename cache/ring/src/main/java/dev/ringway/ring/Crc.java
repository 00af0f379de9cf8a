package dev.ringway.ring;

import java.util.stream.IntStream;
import java.util.zip.CRC32;

/** Cyclic redundancy checks, used as hashes. */
final class Crc {
  private static final int XMODEM_POLYNOMIAL = 0x1021;
  private static final int[] XMODEM = IntStream.range(0, 256).map(Crc::xmodemRemainder).toArray();
  private static final ThreadLocal<CRC32> CRC32_OF_THREAD = ThreadLocal.withInitial(CRC32::new);

  private Crc() {}

  /** CRC-16/XMODEM in the low half. twemproxy keeps the bits shifted out of it, so we do too. */
  static int crc16(byte[] key, int offset, int length) {
    int crc = 0;
    for (int i = offset; i < offset + length; i++) {
      crc = (crc << 8) ^ XMODEM[((crc >>> 8) ^ key[i]) & 0xff];
    }
    return crc;
  }

  static int crc32(byte[] key, int offset, int length) {
    CRC32 crc = CRC32_OF_THREAD.get();
    crc.reset();
    crc.update(key, offset, length);
    return (int) crc.getValue();
  }

  private static int xmodemRemainder(int topByte) {
    int remainder = topByte << 8;
    for (int bit = 0; bit < 8; bit++) {
      remainder = (remainder << 1) ^ ((remainder & 0x8000) == 0 ? 0 : XMODEM_POLYNOMIAL);
    }
    return remainder & 0xffff;
  }
}
