package dev.ringway.pool;

import dev.ringway.protocol.Decimals;
import dev.ringway.protocol.MemcachedRequest;
import dev.ringway.protocol.Output;
import dev.ringway.protocol.Protocol;
import dev.ringway.protocol.Reply;
import dev.ringway.protocol.ReplyScanner;
import java.util.ArrayList;
import java.util.List;

/**
 * Mixes a salt into the CAS tokens of one link, both ways. Two memcached servers issue the same
 * tokens, so a {@code cas} on a key that has moved could otherwise win against another value.
 */
final class CasTokens {
  private static final int TOKEN_ARGUMENT = 5;
  private static final int WIDEST_TOKEN = 20;
  private static final int SPACES_BEFORE_TOKEN = 4;

  private record Gap(int at, long token) {}

  /** The salt is known only once there is a connection, so tokens are filled in at the end. */
  private final List<Gap> gaps = new ArrayList<>();

  private final Output rewritten = new Output();
  private final Reply salted = new Reply();
  private final ReplyScanner scanner = Protocol.MEMCACHED.newReplyScanner();

  void writeWithGap(MemcachedRequest cas, Output out) {
    cas.writeWords(TOKEN_ARGUMENT, out);
    out.write(' ');
    int at = out.reserve(WIDEST_TOKEN);
    out.endLine();
    out.write(cas.bytes(), cas.valueOffset(), cas.valueLength());
    out.endLine();
    gaps.add(new Gap(at, cas.number()));
  }

  void fillGaps(Output out, long salt) {
    for (int i = 0; i < gaps.size(); i++) {
      Gap gap = gaps.get(i);
      long rest = gap.token() ^ salt;
      for (int at = gap.at() + WIDEST_TOKEN - 1; at >= gap.at(); at--) {
        out.bytes()[at] = (byte) ('0' + Long.remainderUnsigned(rest, 10));
        rest = Long.divideUnsigned(rest, 10);
      }
    }
    gaps.clear();
  }

  /** Returns the reply with its tokens salted, lent until the next call. */
  Reply salt(Reply reply, long salt) {
    byte[] bytes = reply.bytes();
    int copied = reply.start();
    rewritten.clear();
    for (int element = 0; element < reply.elements(); element++) {
      int at = reply.elementStart(element);
      int token = 0;
      for (int spaces = 0; bytes[at] != '\n'; at++) {
        if (bytes[at] == ' ' && ++spaces == SPACES_BEFORE_TOKEN) {
          token = at + 1;
        }
      }
      if (token == 0) {
        return reply;
      }
      rewritten.write(bytes, copied, token - copied);
      copied = at - 1;
      rewritten.writeUnsigned(Decimals.parseUnsigned(bytes, token, copied - token) ^ salt);
    }
    rewritten.write(bytes, copied, reply.start() + reply.length() - copied);
    scanner.scan(rewritten.bytes(), 0, rewritten.size(), salted);
    return salted;
  }
}
