package dev.ringway.testkit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;

/** A request or reply of memcached's binary protocol. As in {@link Wire}, a character is a byte. */
public record Packet(
    int opcode, int status, int opaque, long token, String extras, String key, String value) {
  public static final int GET = 0x00;
  public static final int SET = 0x01;
  public static final int ADD = 0x02;
  public static final int DELETE = 0x04;
  public static final int INCREMENT = 0x05;
  public static final int NOOP = 0x0a;
  public static final int SASL_MECHANISMS = 0x20;
  public static final int SASL_AUTH = 0x21;

  private static final int HEADER_BYTES = 24;

  public static Packet request(int opcode, String extras, String key, String value) {
    return new Packet(opcode, 0, 0, 0, extras, key, value);
  }

  public static Packet get(String key) {
    return request(GET, "", key, "");
  }

  public static Packet set(String key, String value) {
    return request(SET, ints(0, 0), key, value);
  }

  public static Packet logIn(String user, String password) {
    return request(SASL_AUTH, "", "PLAIN", "\0" + user + "\0" + password);
  }

  /** Extras of four bytes each. A long is its upper half and then its lower. */
  public static String ints(int... numbers) {
    ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES * numbers.length);
    bytes.asIntBuffer().put(numbers);
    return new String(bytes.array(), ISO_8859_1);
  }

  public Packet with(int newOpaque, long newToken) {
    return new Packet(opcode, status, newOpaque, newToken, extras, key, value);
  }

  /** Its bytes as a request. */
  public String encode() {
    String body = extras + key + value;
    return ints(
            0x80 << 24 | opcode << 16 | key.length(),
            extras.length() << 24,
            body.length(),
            opaque,
            (int) (token >>> Integer.SIZE),
            (int) token)
        + body;
  }

  /** Sends it, and reads one reply. */
  public Packet ask(Wire server) {
    server.send(encode());
    return read(server);
  }

  /** Reads one reply. */
  public static Packet read(Wire server) {
    ByteBuffer header = ByteBuffer.wrap(server.read(HEADER_BYTES).getBytes(ISO_8859_1));
    if (header.get(0) != (byte) 0x81) {
      throw new IllegalStateException("no binary reply begins with the byte " + header.get(0));
    }
    String body = server.read(header.getInt(8));
    int key = header.get(4);
    int value = key + header.getShort(2);
    return new Packet(
        header.get(1) & 0xff,
        header.getShort(6),
        header.getInt(12),
        header.getLong(16),
        body.substring(0, key),
        body.substring(key, value),
        body.substring(value));
  }
}
