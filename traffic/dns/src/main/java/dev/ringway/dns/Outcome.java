package dev.ringway.dns;

import org.xbill.DNS.Rcode;

/** What became of a message, for the server's figures. */
enum Outcome {
  ANSWERED,
  NO_SUCH_NAME,
  TRUNCATED,
  REFUSED,
  /** Malformed, or of a kind or a version that is not implemented. */
  REJECTED,
  /** Too short for a query, or itself a response. */
  IGNORED,
  /** Past the rate limit, and told to use TCP. */
  SLIPPED,
  /** Past the rate limit. */
  DROPPED;

  static Outcome of(int code) {
    return switch (code) {
      case Rcode.NOERROR -> ANSWERED;
      case Rcode.NXDOMAIN -> NO_SUCH_NAME;
      case Rcode.REFUSED -> REFUSED;
      default -> REJECTED;
    };
  }
}
