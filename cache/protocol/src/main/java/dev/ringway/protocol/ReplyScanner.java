package dev.ringway.protocol;

/** Finds where the replies on one connection end, without decoding their values. */
public interface ReplyScanner {
  /** The peer sent something that is no reply, so nothing after it can be trusted. */
  final class Malformed extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Malformed(Protocol expected) {
      super("it sent something that is no " + expected + " reply; check its address and kind");
    }
  }

  /**
   * Scans the reply that begins at {@code from}.
   *
   * @return false if it has not all arrived. The next call must then be for the same reply, with
   *     the same view.
   */
  boolean scan(byte[] bytes, int from, int to, Reply reply);
}
