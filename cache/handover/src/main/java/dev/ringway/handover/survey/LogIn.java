package dev.ringway.handover.survey;

import dev.ringway.pool.PoolAccess;
import dev.ringway.pool.Rebuffs;
import dev.ringway.protocol.Credentials;
import dev.ringway.protocol.Output;
import dev.ringway.protocol.Protocol;
import java.util.function.Supplier;

/** The first request on a pipe: the password, or a probe that shows whether one is wanted. */
final class LogIn {
  private LogIn() {}

  /** Throws {@link AccessException} if the server will not have this connection. */
  static void perform(Pipe pipe, Protocol protocol, PoolAccess access, Supplier<String> replies) {
    Credentials credentials = access.credentials();
    Output request = new Output();
    if (credentials == null) {
      protocol.writeProbe(request);
    } else {
      credentials.writeLogIn(protocol, request);
    }
    pipe.send(request);
    String reply;
    try {
      reply = replies.get();
    } catch (AccessException none) {
      throw pipe.wasClosedByServer()
          ? new AccessException(Rebuffs.hungUp(access.tls() != null))
          : none;
    }
    String rebuff = Rebuffs.inFirstReply(reply, credentials != null);
    if (rebuff != null) {
      throw new AccessException(rebuff);
    }
  }
}
