package dev.ringway.protocol;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

/** Writes RESP values. */
public final class Resp {
  public static final String NOT_AN_INTEGER = "-ERR value is not an integer or out of range";
  public static final String NO_SUCH_DATABASE = "-ERR DB index is out of range";
  public static final String SYNTAX_ERROR = "-ERR syntax error";

  /** How much longer than the largest value an argument may be, so that its DUMP fits. */
  public static final int DUMP_ALLOWANCE_BYTES = 64;

  /** What PTTL says of a key that never expires. */
  public static final long NO_EXPIRY = -1;

  private static final byte[] OK = "+OK\r\n".getBytes(US_ASCII);
  private static final byte[] NIL = "$-1\r\n".getBytes(US_ASCII);

  private Resp() {}

  /** The error line for a value above a node's limit. */
  public static String tooLarge(int maxValueBytes) {
    return "-ERR string exceeds maximum allowed size of "
        + maxValueBytes
        + " bytes; store less, or raise the node's --max-value-size";
  }

  /** The argument of RESTORE that gives a key the life which PTTL reported. */
  public static String lifeToRestore(long millisLeft) {
    return millisLeft == NO_EXPIRY ? "0" : Long.toString(Math.max(1, millisLeft));
  }

  public static void ok(Output out) {
    out.write(OK);
  }

  public static void nil(Output out) {
    out.write(NIL);
  }

  public static void integer(Output out, long number) {
    out.write(':');
    out.writeDecimal(number);
    out.endLine();
  }

  /** Writes the head of an array; its elements follow. */
  public static void array(Output out, int elements) {
    out.write('*');
    out.writeUnsigned(elements);
    out.endLine();
  }

  /** Writes what comes before a bulk string's content. */
  public static void beginBulk(Output out, int length) {
    out.write('$');
    out.writeUnsigned(length);
    out.endLine();
  }

  /** Writes all of a bulk string but its content, and returns where in the output that goes. */
  public static int reserveBulk(Output out, int length) {
    int digits = Decimals.digitsOf(length);
    int at = out.reserve(1 + digits + 2 + length + 2);
    int content = at + 1 + digits + 2;
    byte[] bytes = out.bytes();
    bytes[at] = '$';
    Decimals.put(length, bytes, at + 1, digits);
    Bytes.putCrlf(bytes, content - 2);
    Bytes.putCrlf(bytes, content + length);
    return content;
  }

  public static void bulk(Output out, byte[] bytes, int offset, int length) {
    int content = reserveBulk(out, length);
    System.arraycopy(bytes, offset, out.bytes(), content, length);
  }

  public static void bulk(Output out, String text) {
    byte[] bytes = text.getBytes(UTF_8);
    bulk(out, bytes, 0, bytes.length);
  }

  public static void bulks(Output out, String... texts) {
    for (String text : texts) {
      bulk(out, text);
    }
  }

  /** Writes a whole request. */
  public static void command(Output out, String... arguments) {
    array(out, arguments.length);
    bulks(out, arguments);
  }
}
