package dev.ringway.pool;

import static dev.ringway.fuzz.Oracles.require;
import static dev.ringway.fuzz.Oracles.requireSame;

import dev.ringway.fuzz.Check;
import dev.ringway.protocol.Protocol;
import dev.ringway.protocol.Reply;
import dev.ringway.protocol.ReplyScanner;
import java.util.Arrays;

/** What a pool reads in a memcached reply. Nothing in a whole one may keep it from its client. */
public final class ServerReplyCheck {
  public static final Check CHECK = new Check("server replies", ServerReplyCheck::verify);

  private ServerReplyCheck() {}

  private static void verify(byte[] input) {
    Reply reply = new Reply();
    try {
      if (!Protocol.MEMCACHED.newReplyScanner().scan(input, 0, input.length, reply)) {
        return;
      }
    } catch (ReplyScanner.Malformed endsTheConnection) {
      return;
    }
    require(Identity.parse(reply, "a:1").tokenSalt() >= 0, "a salt fits a signed number");
    for (ReplyListener listener : Arrays.asList(null, new CasTokens.MetaClient(null))) {
      Reply salted = new CasTokens().saltFor(listener, reply, Long.MAX_VALUE);
      require(salted.length() > 0, "a salted reply is whole");
      requireSame(reply.elements(), salted.elements(), "a salted reply has the same values");
    }
  }
}
