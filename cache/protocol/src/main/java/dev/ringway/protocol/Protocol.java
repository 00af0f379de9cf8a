package dev.ringway.protocol;

/** A wire protocol that clients and cache servers speak. */
public enum Protocol {
  /** memcached's text protocol. */
  MEMCACHED("SERVER_ERROR "),
  /** The protocol of Redis and Valkey. */
  RESP("-ERR ");

  private final String errorPrefix;

  Protocol(String errorPrefix) {
    this.errorPrefix = errorPrefix;
  }

  /** A scanner for the replies on one connection. */
  public ReplyScanner newReplyScanner() {
    return this == RESP ? new RespReplyScanner() : new MemcachedReplyScanner();
  }

  /** Writes a request that any server answers and that changes nothing. */
  public void writeProbe(Output out) {
    if (this == RESP) {
      Resp.command(out, "PING");
    } else {
      out.writeLine("version");
    }
  }

  /** Writes the error that stands in for a reply above the limit. */
  public void writeReplyTooLarge(Output out, int limit) {
    writeError(out, "the reply would be larger than " + limit + " bytes; ask for fewer keys");
  }

  /** Writes the reply to a request that failed through no fault of the client. */
  public void writeError(Output out, String message) {
    out.writeLine(errorPrefix + message);
  }
}
