package dev.ringway.protocol;

/** A wire protocol that clients and cache servers speak. */
public enum Protocol {
  /** memcached's protocols. Between Ringway and a server, only text and meta commands. */
  MEMCACHED("SERVER_ERROR "),
  /** The protocol of Redis and Valkey. */
  RESP("-ERR ");

  private final String errorPrefix;

  Protocol(String errorPrefix) {
    this.errorPrefix = errorPrefix;
  }

  /** Tells the protocols apart where both are served: a RESP request starts with {@code *}. */
  public static Protocol beginningWith(int firstByte) {
    return firstByte == '*' ? RESP : MEMCACHED;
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

  /** Writes the request that empties the connection's database. */
  public void writeFlush(Output out) {
    if (this == RESP) {
      Resp.command(out, "FLUSHDB");
    } else {
      out.writeLine("flush_all");
    }
  }

  public void writeDelete(byte[] key, Output out) {
    if (this == RESP) {
      Resp.array(out, 2);
      Resp.bulk(out, "DEL");
      Resp.bulk(out, key, 0, key.length);
    } else if (MetaKeys.needsBase64(key, 0, key.length)) {
      out.write("md ");
      MetaKeys.writeBase64(key, 0, key.length, out);
      out.writeLine(" b");
    } else {
      out.write("delete ");
      out.write(key);
      out.endLine();
    }
  }

  /** Writes the error that stands in for a reply above the limit. */
  public void writeReplyTooLarge(Output out, int limit) {
    writeError(out, replyTooLarge(limit));
  }

  public static String replyTooLarge(int limit) {
    return "the reply would be larger than " + limit + " bytes; ask for fewer keys";
  }

  /** Writes the reply to a request that failed through no fault of the client. */
  public void writeError(Output out, String message) {
    out.writeLine(errorPrefix + message);
  }
}
