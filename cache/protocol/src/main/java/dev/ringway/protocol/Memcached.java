package dev.ringway.protocol;

import static java.nio.charset.StandardCharsets.US_ASCII;

/** Writes the replies of memcached's text protocol. */
public final class Memcached {
  /** A larger expiry is a Unix time. */
  public static final long LONGEST_RELATIVE_SECONDS = 30 * 24 * 60 * 60;

  /** The replies that are one fixed word. */
  @SuppressWarnings("ImmutableEnumChecker") // the array is never written or shared
  public enum Status implements Message {
    STORED,
    NOT_STORED,
    EXISTS,
    NOT_FOUND,
    DELETED,
    TOUCHED,
    OK,
    END,
    MN,
    /** The miss of an {@code mg} that asks for no flag back. */
    EN;

    private final byte[] line = (name() + "\r\n").getBytes(US_ASCII);

    @Override
    public void writeTo(Output out) {
      out.write(line);
    }
  }

  public static final String NOT_A_NUMBER =
      "CLIENT_ERROR cannot increment or decrement non-numeric value";

  static final String TOO_LARGE = "SERVER_ERROR object too large for cache";
  static final byte[] VALUE = "VALUE ".getBytes(US_ASCII);

  private Memcached() {}

  /** Writes the line before a value, up to where a CAS token would follow. */
  public static void beginValue(Output out, Request request, int argument, int flags, int length) {
    out.write(VALUE);
    request.writeArgument(argument, out);
    out.write(' ');
    out.writeUnsigned(Integer.toUnsignedLong(flags));
    out.write(' ');
    out.writeUnsigned(length);
  }

  /** The error line for a value above the limit. Clients match its first words. */
  public static String tooLarge(int maxValueBytes) {
    return TOO_LARGE
        + ": the limit is "
        + maxValueBytes
        + " bytes; store less, or raise the node's --max-value-size";
  }
}
