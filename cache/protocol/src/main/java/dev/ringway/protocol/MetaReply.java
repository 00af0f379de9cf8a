package dev.ringway.protocol;

/** Finds things in a server's reply to a meta command. Positions are in the reply's bytes. */
public final class MetaReply {
  private MetaReply() {}

  /** Where the word that goes on at this position ends. */
  public static int endOfWord(Reply reply, int from) {
    byte[] bytes = reply.bytes();
    int at = from;
    while (bytes[at] != ' ' && bytes[at] != '\n' && !Bytes.isCrlf(bytes, at)) {
      at++;
    }
    return at;
  }

  /** Where the digits of the CAS token begin, or -1. */
  public static int token(Reply reply) {
    if (reply.isError()) {
      return -1;
    }
    if (reply.bytes()[reply.start()] != 'M') {
      return flag(reply, 'c', reply.start());
    }
    // ME KEY exp=1 la=2 cas=3 ...
    int field = flag(reply, 'c', endOfWord(reply, reply.start()) + 1);
    return field < 0 ? -1 : Math.min(field + "as=".length(), endOfWord(reply, field));
  }

  private static int flag(Reply reply, char flag, int from) {
    byte[] bytes = reply.bytes();
    for (int at = from; at < reply.start() + reply.length() && bytes[at] != '\n'; at++) {
      if (bytes[at] == ' ' && bytes[at + 1] == flag) {
        return at + 2;
      }
    }
    return -1;
  }
}
