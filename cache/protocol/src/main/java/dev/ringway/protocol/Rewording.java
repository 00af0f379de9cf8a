package dev.ringway.protocol;

import dev.ringway.protocol.Memcached.Status;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Turns the reply to a request as it was passed on into the one that its client is owed: none for a
 * quiet command that went as usual, and a binary one for a binary request. It is used again and
 * again, for one request at a time.
 */
public final class Rewording implements Message {
  private @Nullable BinaryReplies binary;
  private boolean isBinary;
  private MemcachedCommand command = MemcachedCommand.MG;
  private boolean isQuiet;

  /** The flags k and O, as a reply returns them. */
  private final Output echoes = new Output();

  // The part of the echoes that the server was not asked for, and the flags that come before it.
  private int keyFrom;
  private int keyTo;
  private long flagsBeforeKey;

  private Message answer = Status.EN;

  // From the reply that is being put into binary.
  private long token;
  private int clientFlags;

  public void begin(MemcachedRequest request) {
    command = request.command;
    isBinary = request.isBinary;
    if (isBinary) {
      binary = (binary == null ? new BinaryReplies() : binary).to(request);
      return;
    }
    isQuiet = request.meta.has('q');
    echoes.clear();
    keyTo = 0;
    long flags = 0;
    for (int at = request.firstFlag(); at < request.arguments(); at++) {
      int before = echoes.size();
      request.echo(at, echoes);
      if (request.letter(at) == 'k' && request.meta.has('b')) {
        keyFrom = before;
        keyTo = echoes.size();
        flagsBeforeKey = flags;
      }
      flags |= MetaFlags.bit(request.letter(at));
    }
  }

  /**
   * Returns the reworded answer, to be written at once.
   *
   * @param given a server's reply, an error, or {@link Status#EN} for a miss that no server gave
   */
  public Message of(Message given) {
    answer = given;
    return this;
  }

  @Override
  public void writeTo(Output out) {
    Message given = answer;
    answer = Status.EN;
    if (isBinary) {
      writeBinary(given instanceof Reply reply ? reply : scanned(given), out);
    } else if (given instanceof Reply reply && !reply.isError()) {
      writeMeta(reply, out);
    } else if (!given.equals(Status.EN)) {
      given.writeTo(out);
    } else if (!isQuiet) {
      MetaCode.EN.writeTo(out);
      out.write(echoes.bytes(), 0, echoes.size());
      out.endLine();
    }
  }

  private void writeMeta(Reply reply, Output out) {
    if (isQuiet && MetaCode.of(reply).isUsualFor(command)) {
      return;
    }
    if (keyTo == 0) {
      reply.writeTo(out);
      return;
    }
    byte[] bytes = reply.bytes();
    int at = MetaReply.endOfWord(reply, reply.start());
    while (bytes[at] == ' ' && comesBeforeKey((char) bytes[at + 1])) {
      at = MetaReply.endOfWord(reply, at + 1);
    }
    out.write(bytes, reply.start(), at - reply.start());
    out.write(echoes.bytes(), keyFrom, keyTo - keyFrom);
    out.write(bytes, at, reply.start() + reply.length() - at);
  }

  /** A digit begins the length of the value. */
  private boolean comesBeforeKey(char first) {
    return Character.isDigit(first) || (flagsBeforeKey & MetaFlags.bit(first)) != 0;
  }

  private void writeBinary(Reply reply, Output out) {
    BinaryReplies replies = Objects.requireNonNull(binary);
    if (reply.isError()) {
      replies.writeError(reply.toString(), out);
      return;
    }
    MetaCode code = MetaCode.of(reply);
    int value = readNumbers(reply);
    int length = Math.max(0, reply.start() + reply.length() - 2 - value);
    if (code == MetaCode.HD && command == MemcachedCommand.MG) {
      replies.beginItem(clientFlags, token, length, out);
      out.write(reply.bytes(), value, length);
    } else if (code == MetaCode.HD && command == MemcachedCommand.MA) {
      replies.writeCount(Decimals.parseUnsigned(reply.bytes(), value, length), token, out);
    } else {
      replies.write(code, token, out);
    }
  }

  /** Reads the flags c and f in one pass over the first line, and returns where that ends. */
  private int readNumbers(Reply reply) {
    byte[] bytes = reply.bytes();
    token = 0;
    int at = reply.start();
    while (bytes[at] != '\n') {
      if (bytes[at++] == ' ' && (bytes[at] == 'c' || bytes[at] == 'f')) {
        byte flag = bytes[at++];
        long number = 0;
        for (; bytes[at] >= '0'; at++) {
          number = number * 10 + (bytes[at] - '0');
        }
        if (flag == 'c') {
          token = number;
        } else {
          clientFlags = (int) number;
        }
      }
    }
    return at + 1;
  }

  private Reply scanned(Message line) {
    echoes.clear();
    line.writeTo(echoes);
    Reply reply = new Reply();
    new MemcachedReplyScanner().scan(echoes.bytes(), 0, echoes.size(), reply);
    return reply;
  }
}
