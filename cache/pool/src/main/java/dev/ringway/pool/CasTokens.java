package dev.ringway.pool;

import dev.ringway.protocol.Decimals;
import dev.ringway.protocol.MemcachedRequest;
import dev.ringway.protocol.MetaReply;
import dev.ringway.protocol.Output;
import dev.ringway.protocol.Protocol;
import dev.ringway.protocol.Reply;
import dev.ringway.protocol.ReplyScanner;
import java.util.ArrayList;
import java.util.List;

/**
 * Mixes a salt into the CAS tokens of one link, both ways. Two memcached servers issue the same
 * tokens, so a {@code cas} on a key that has moved could otherwise win against another value. 0
 * stands for no token, and stays 0.
 */
final class CasTokens {
  private static final int WIDEST_TOKEN = 20;
  private static final int SPACES_FROM_KEY_TO_TOKEN = 3;

  private record Gap(int at, long token) {}

  /**
   * A client that waits for a token in a meta reply. Ringway's own requests get theirs unsalted.
   */
  record MetaClient(ReplyListener client) implements ReplyListener {
    @Override
    public void replied(Reply reply) {
      client.replied(reply);
    }

    @Override
    public void failed(String reason) {
      client.failed(reason);
    }

    @Override
    public ReplyListener timedOut(String reason) {
      return new MetaClient(client.timedOut(reason));
    }
  }

  /** The salt is known only once there is a connection, so tokens are filled in at the end. */
  private final List<Gap> gaps = new ArrayList<>();

  private final Output rewritten = new Output();
  private final Reply salted = new Reply();
  private final ReplyScanner scanner = Protocol.MEMCACHED.newReplyScanner();

  void writeWithGaps(MemcachedRequest request, Output out) {
    // They count only once the whole request has found room.
    List<Gap> left = new ArrayList<>(1);
    request.writeTo(out, (line, token) -> left.add(new Gap(line.reserve(WIDEST_TOKEN), token)));
    gaps.addAll(left);
  }

  void fillGaps(Output out, long salt) {
    for (int i = 0; i < gaps.size(); i++) {
      Gap gap = gaps.get(i);
      long rest = mix(gap.token(), -salt);
      for (int at = gap.at() + WIDEST_TOKEN - 1; at >= gap.at(); at--) {
        out.bytes()[at] = (byte) ('0' + Long.remainderUnsigned(rest, 10));
        rest = Long.divideUnsigned(rest, 10);
      }
    }
    gaps.clear();
  }

  /** Returns the reply with the tokens that its listener expects, lent until the next call. */
  Reply saltFor(ReplyListener listener, Reply reply, long salt) {
    try {
      if (listener instanceof MetaClient) {
        return saltMeta(reply, salt);
      }
      return reply.elements() == 0 || listener instanceof MergedGet
          ? reply
          : saltValues(reply, salt);
    } catch (Decimals.NotANumber | ReplyScanner.Malformed damaged) {
      // No cas can win with it. The request has left its queue, so nothing else would answer it.
      return reply;
    }
  }

  private Reply saltValues(Reply reply, long salt) {
    byte[] bytes = reply.bytes();
    int copied = reply.start();
    rewritten.clear();
    for (int element = 0; element < reply.elements(); element++) {
      // As the scanner does, or the length in a damaged line could be taken for its token.
      int at = reply.elementStart(element) + "VALUE ".length();
      int token = 0;
      for (int spaces = 0; bytes[at] != '\n'; at++) {
        if (bytes[at] == ' ' && ++spaces == SPACES_FROM_KEY_TO_TOKEN) {
          token = at + 1;
        }
      }
      if (token == 0) {
        return reply;
      }
      rewritten.write(bytes, copied, token - copied);
      copied = at - 1;
      rewritten.writeUnsigned(mix(Decimals.parseUnsigned(bytes, token, copied - token), salt));
    }
    return withRestOf(reply, copied);
  }

  private Reply saltMeta(Reply reply, long salt) {
    int token = MetaReply.token(reply);
    // Without a code of two letters, the longer line could pass for another kind of reply.
    if (token < 0 || reply.bytes()[reply.start() + "HD".length()] != ' ') {
      return reply;
    }
    int end = MetaReply.endOfWord(reply, token);
    rewritten.clear();
    rewritten.write(reply.bytes(), reply.start(), token - reply.start());
    rewritten.writeUnsigned(mix(Decimals.parseUnsigned(reply.bytes(), token, end - token), salt));
    return withRestOf(reply, end);
  }

  /** A sum keeps tokens in their order, which some clients rely on. */
  private static long mix(long token, long salt) {
    return token == 0 ? 0 : token + salt;
  }

  private Reply withRestOf(Reply reply, int copied) {
    rewritten.write(reply.bytes(), copied, reply.start() + reply.length() - copied);
    scanner.scan(rewritten.bytes(), 0, rewritten.size(), salted);
    return salted;
  }
}
