package dev.ringway.dns;

/** The layout of a DNS message (RFC 1035, section 4.1), where dnsjava has no constant for it. */
final class Wire {
  static final int HEADER_BYTES = 12;
  static final int MAX_NAME_BYTES = 255;
  static final int MAX_MESSAGE_BYTES = 65_535;

  /** What every client takes over UDP. */
  static final int CLASSIC_UDP_BYTES = 512;

  /** What crosses any IPv6 path in one piece. */
  static final int MAX_UDP_BYTES = 1232;

  static final int FLAGS_AT = 2;
  static final int QUESTIONS_AT = 4;
  static final int ANSWERS_AT = 6;
  static final int AUTHORITIES_AT = 8;
  static final int ADDITIONALS_AT = 10;

  static final int RESPONSE = 0x8000;
  static final int OPCODE = 0x7800;
  static final int AUTHORITATIVE = 0x0400;
  static final int TRUNCATED = 0x0200;
  static final int RECURSION_DESIRED = 0x0100;
  static final int CHECKING_DISABLED = 0x0010;

  /** With an offset added, it stands for the name that begins there. */
  static final int POINTER = 0xc000;

  /** A record's type, class, TTL and length. */
  static final int RECORD_FIELDS_BYTES = 10;

  /** An option's code and length; also a client subnet's family and two prefix lengths. */
  static final int OPTION_FIELDS_BYTES = 4;

  private Wire() {}

  static int get16(byte[] bytes, int at) {
    return ((bytes[at] & 0xff) << 8) | (bytes[at + 1] & 0xff);
  }

  static void put16(byte[] bytes, int at, int value) {
    bytes[at] = (byte) (value >>> 8);
    bytes[at + 1] = (byte) value;
  }
}
