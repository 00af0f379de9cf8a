package dev.ringway.handover.survey;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ringway.pool.PoolSettings;
import dev.ringway.protocol.Figures;
import dev.ringway.protocol.Output;
import dev.ringway.protocol.Protocol;
import dev.ringway.protocol.Reply;
import dev.ringway.protocol.ReplyScanner;
import dev.ringway.protocol.Resp;
import dev.ringway.protocol.RespReader;
import dev.ringway.ring.Server;
import dev.ringway.transport.Loop;
import org.jspecify.annotations.Nullable;

/** One RESP connection that has logged in. A reply is valid until the next one is read. */
final class RespLink implements AutoCloseable {
  private final Pipe pipe;
  private final ReplyScanner scanner = Protocol.RESP.newReplyScanner();
  private final Reply reply = new Reply();
  private final Output out = new Output();
  private final String run;
  private int database;

  RespLink(Server server, PoolSettings pool, Loop loop) {
    pipe = new Pipe(server, pool.access().tls(), loop, Waits.PATIENCE);
    try {
      LogIn.perform(pipe, Protocol.RESP, pool.access(), () -> read().toString());
      run = info().text("run_id");
      select(pool.database());
    } catch (RuntimeException failure) {
      close();
      throw failure;
    }
  }

  /** The {@code run_id} of the server. */
  String run() {
    return run;
  }

  Figures info() {
    return Figures.ofLines(textOf(call("INFO")).lines());
  }

  /** Returns false if the server refuses the database. */
  boolean trySelect(int wanted) {
    if (wanted != database && ask("SELECT", Integer.toString(wanted)).isError()) {
      return false;
    }
    database = wanted;
    return true;
  }

  void select(int wanted) {
    if (!trySelect(wanted)) {
      throw new AccessException("it refused database " + wanted);
    }
  }

  /** Returns the reply, which may be an error. */
  Reply ask(String... command) {
    send(command);
    return read();
  }

  /** Returns a reply that is no error. */
  Reply call(String... command) {
    return accepted(command[0], ask(command));
  }

  void send(String... command) {
    out.clear();
    Resp.command(out, command);
    send(out);
  }

  void send(Output commands) {
    pipe.send(commands);
  }

  Reply read() {
    try {
      while (pipe.from() == pipe.to()
          || !scanner.scan(pipe.bytes(), pipe.from(), pipe.to(), reply)) {
        pipe.readMore(Waits.PATIENCE);
      }
    } catch (ReplyScanner.Malformed e) {
      close();
      throw notResp();
    }
    pipe.use(reply.length());
    return reply;
  }

  static Reply accepted(String command, Reply reply) {
    if (!reply.isError()) {
      return reply;
    }
    throw new AccessException(
        "it refused %s with %s".formatted(command, AccessException.quote(reply)));
  }

  /** Returns a bulk string, or null for nil. */
  static byte @Nullable [] bytesOf(Reply reply) {
    try {
      return new RespReader(reply).bulk();
    } catch (ReplyScanner.Malformed e) {
      throw notResp();
    }
  }

  /** Returns a bulk string, or the empty string for nil. */
  static String textOf(Reply reply) {
    byte[] bytes = bytesOf(reply);
    return bytes == null ? "" : new String(bytes, UTF_8);
  }

  static boolean isInteger(Reply reply) {
    return reply.bytes()[reply.start()] == ':';
  }

  static AccessException notResp() {
    return new AccessException("it does not speak the Redis protocol");
  }

  boolean hasEnded() {
    return pipe.hasEnded();
  }

  boolean wasClosedByServer() {
    return pipe.wasClosedByServer();
  }

  @Override
  public void close() {
    pipe.close();
  }
}
