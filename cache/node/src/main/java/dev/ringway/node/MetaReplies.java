package dev.ringway.node;

import dev.ringway.protocol.BinaryReplies;
import dev.ringway.protocol.Memcached.Status;
import dev.ringway.protocol.MemcachedCommand;
import dev.ringway.protocol.MemcachedRequest;
import dev.ringway.protocol.MetaCode;
import dev.ringway.protocol.Output;

/** Says how a meta command has ended, in binary if it came that way. The keyspace is on its key. */
final class MetaReplies {
  private final Keyspace keys;
  private final Output out;
  private final BinaryReplies binary = new BinaryReplies();

  MetaReplies(Keyspace keys, Output out) {
    this.keys = keys;
    this.out = out;
  }

  /** A reply that shows nothing of an item, except the token of one that was stored. */
  void bare(MemcachedRequest request, MetaCode code) {
    boolean isSet = request.command() == MemcachedCommand.MS;
    long token = isSet && code == MetaCode.HD ? keys.token() : 0;
    if (request.isBinary()) {
      binary.to(request).write(code, token, out);
    } else if (!request.meta().has('q') || !code.isUsualFor(request.command())) {
      code.writeTo(out);
      for (int at = request.firstFlag(); at < request.arguments(); at++) {
        if (isSet && request.letter(at) == 'c') {
          writeToken(token);
        } else {
          request.echo(at, out);
        }
      }
      out.endLine();
    }
  }

  /** Shows the found item, with the marks that it had before this request. */
  void item(MemcachedRequest request, boolean isNew, int marks, boolean wins) {
    boolean withValue = request.meta().has('v');
    int length = withValue ? keys.valueLength() : 0;
    if (request.isBinary()) {
      binary.to(request).beginItem(keys.item().flags(), keys.token(), length, out);
    } else {
      writeLine(request, isNew);
      writeFlagIf((marks & MetaMarks.WON) != 0, 'Z');
      writeFlagIf((marks & MetaMarks.STALE) != 0, 'X');
      writeFlagIf(wins, 'W');
      out.endLine();
    }
    if (withValue) {
      int at = out.reserve(length);
      keys.item().copyValue(out.bytes(), at);
      if (!request.isBinary()) {
        out.endLine();
      }
    }
  }

  /** As in memcached, {@code q} does not silence the reply for a new counter. */
  void count(MemcachedRequest request, long count, boolean isNew) {
    if (request.isBinary()) {
      binary.to(request).writeCount(count, keys.token(), out);
    } else if (isNew || !request.meta().has('q')) {
      item(request, isNew, 0, /* wins= */ false);
    }
  }

  /** The reply to {@code me}, without what the store does not keep. */
  void describe(MemcachedRequest request, boolean found) {
    if (!found) {
      Status.EN.writeTo(out);
      return;
    }
    out.write("ME ");
    request.writeMetaKey(out);
    out.writeLine(
        " exp=%s cas=%s fetch=%s size=%s"
            .formatted(
                MemcachedExpiry.secondsLeft(keys.expiresAt(), keys.now()),
                Long.toUnsignedString(keys.token()),
                keys.item().wasRead() ? "yes" : "no",
                keys.item().itemBytes()));
  }

  void flushed(MemcachedRequest request) {
    if (request.isBinary()) {
      binary.to(request).write(MetaCode.HD, 0, out);
    } else {
      Status.OK.writeTo(out);
    }
  }

  void error(MemcachedRequest request, String line) {
    if (request.isBinary()) {
      binary.to(request).writeError(line, out);
    } else {
      out.writeLine(line);
    }
  }

  private void writeLine(MemcachedRequest request, boolean isNew) {
    if (request.meta().has('v')) {
      out.write('V');
      out.write('A');
      out.write(' ');
      out.writeUnsigned(keys.valueLength());
    } else {
      MetaCode.HD.writeTo(out);
    }
    boolean isGet = request.command() == MemcachedCommand.MG;
    for (int at = request.firstFlag(); at < request.arguments(); at++) {
      char flag = request.letter(at);
      if (flag == 'c') {
        writeToken(keys.token());
      } else if (flag == 't') {
        long expiresAt = MemcachedExpiry.before('t', request, keys, isNew);
        writeFlag('t', MemcachedExpiry.secondsLeft(expiresAt, keys.now()));
      } else if (flag == 'f' && isGet) {
        writeFlag('f', Integer.toUnsignedLong(keys.item().flags()));
      } else if (flag == 's' && isGet) {
        writeFlag('s', keys.valueLength());
      } else if (flag == 'h' && isGet) {
        writeFlag('h', keys.item().wasRead() ? 1 : 0);
      } else if (flag == 'l' && isGet) {
        writeFlag('l', keys.item().idleSeconds());
      } else {
        request.echo(at, out);
      }
    }
  }

  private void writeFlagIf(boolean isSet, char flag) {
    if (isSet) {
      out.write(' ');
      out.write(flag);
    }
  }

  private void writeToken(long token) {
    out.write(' ');
    out.write('c');
    out.writeUnsigned(token);
  }

  private void writeFlag(char flag, long number) {
    out.write(' ');
    out.write(flag);
    out.writeDecimal(number);
  }
}
