package dev.ringway.node;

import dev.ringway.protocol.Protocol;
import dev.ringway.protocol.Resp;

/** Ends a RESP command, before it has changed anything, with this error line as its reply. */
final class RespError extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String line;

  RespError(String line) {
    super(line, null, false, false);
    this.line = line;
  }

  static RespError syntax() {
    return new RespError(Resp.SYNTAX_ERROR);
  }

  static RespError valueTooLarge(int maxValueBytes) {
    return new RespError(Resp.tooLarge(maxValueBytes));
  }

  static RespError wrongType() {
    return new RespError("-WRONGTYPE Operation against a key holding the wrong kind of value");
  }

  static RespError replyTooLarge() {
    return new RespError("-ERR " + Protocol.replyTooLarge(Keyspace.MAX_REPLY_BYTES));
  }

  String line() {
    return line;
  }
}
