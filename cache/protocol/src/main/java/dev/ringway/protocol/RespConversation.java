package dev.ringway.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ringway.protocol.Decimals.NotANumber;
import java.security.MessageDigest;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The state of one RESP client, and the commands that are about it. */
public final class RespConversation extends Conversation<RespRequest> {
  /** The subcommands of CLIENT that are about other connections. */
  public interface OtherClients {
    /** Returns false, and writes nothing, for a subcommand that it does not have. */
    boolean answer(RespRequest request, Output out);
  }

  private static final int MAX_NAME_BYTES = 1024;
  private static final AtomicLong IDS = new AtomicLong();
  private static final String NO_TRANSACTIONS =
      "transactions are not supported; send the commands without MULTI";

  private final long id = IDS.incrementAndGet();
  private final Statistics stats;
  private final byte @Nullable [] password;
  private final OtherClients others;
  private boolean authenticated;
  private volatile String clientName = "";

  /** Clients send a whole transaction before they read MULTI's error, and none of it may run. */
  private boolean inRefusedTransaction;

  public RespConversation(Statistics stats, @Nullable String password, int maxValueBytes) {
    this(stats, password, maxValueBytes, (request, out) -> false);
  }

  public RespConversation(
      Statistics stats, @Nullable String password, int maxValueBytes, OtherClients others) {
    super(new RespParser(maxValueBytes));
    this.others = others;
    this.stats = stats;
    this.password = password == null ? null : password.getBytes(UTF_8);
    authenticated = password == null;
  }

  /** What CLIENT ID answers. */
  public long id() {
    return id;
  }

  /** The name that the client gave itself, or an empty one. Safe on any thread. */
  public String clientName() {
    return clientName;
  }

  @Override
  public Protocol protocol() {
    return Protocol.RESP;
  }

  @Override
  boolean isLocal(RespRequest request) {
    return request.routing() == Routing.LOCAL || !authenticated || inRefusedTransaction;
  }

  @Override
  boolean answerLocally(RespRequest request, Output out) {
    RespCommand command = request.command();
    try {
      if (command == RespCommand.QUIT) {
        Resp.ok(out);
        return false;
      } else if (command == RespCommand.AUTH) {
        auth(request, out);
      } else if (command == RespCommand.HELLO) {
        hello(request, out);
      } else if (!authenticated) {
        out.writeLine("-NOAUTH Authentication required.");
      } else if (inRefusedTransaction) {
        inRefusedTransaction = command != RespCommand.EXEC && command != RespCommand.DISCARD;
        out.writeLine((command == RespCommand.EXEC ? "-EXECABORT " : "-ERR ") + NO_TRANSACTIONS);
      } else {
        answerAuthenticated(request, out);
      }
    } catch (NotANumber notANumber) {
      out.writeLine(Resp.NOT_AN_INTEGER);
    }
    return true;
  }

  private void answerAuthenticated(RespRequest request, Output out) {
    switch (request.command()) {
      case PING -> ping(request, out);
      case ECHO -> request.writeBulks(1, 1, out);
      case SELECT ->
          out.writeLine(
              request.integer(1) == 0 ? "+OK" : "-ERR DB index is out of range; use database 0");
      case CLIENT -> client(request, out);
      case DEADLINE -> Resp.integer(out, deadline().set(request.integer(1)));
      case INFO -> {
        StringBuilder text = new StringBuilder("# Server\r\n");
        stats.redis().forEach((field, figure) -> text.append(field + ":" + figure + "\r\n"));
        Resp.bulk(out, text.toString());
      }
      case MULTI -> {
        inRefusedTransaction = true;
        out.writeLine("-ERR " + NO_TRANSACTIONS);
      }
      default -> out.writeLine("-ERR " + request.command() + " without MULTI");
    }
  }

  private static void ping(RespRequest request, Output out) {
    switch (request.arguments()) {
      case 1 -> out.writeLine("+PONG");
      case 2 -> request.writeBulks(1, 1, out);
      default -> out.writeLine(request.command().wrongArity());
    }
  }

  private void auth(RespRequest request, Output out) {
    if (request.arguments() > 3) {
      out.writeLine(Resp.SYNTAX_ERROR);
    } else if (logIn(request, request.arguments() - 2, out)) {
      Resp.ok(out);
    }
  }

  /** Checks the password after argument {@code user}, which is 0 if no user is named. */
  private boolean logIn(RespRequest request, int user, Output out) {
    if (password == null) {
      out.writeLine("-ERR AUTH <password> called without any password configured; leave it out");
      return false;
    }
    boolean rightUser = user == 0 || request.quote(user).equals("default");
    if (!rightUser || !MessageDigest.isEqual(request.copyOf(user + 1), password)) {
      out.writeLine("-WRONGPASS invalid username-password pair or user is disabled.");
      return false;
    }
    authenticated = true;
    return true;
  }

  private void hello(RespRequest request, Output out) {
    int arguments = request.arguments();
    if (arguments > 1 && request.integer(1) != 2) {
      out.writeLine("-NOPROTO unsupported protocol version; set the client to RESP2");
      return;
    }
    for (int option = 2; option < arguments; option += 2) {
      if (request.is(option, "SETNAME") && option + 1 < arguments) {
        if (!rename(request, option + 1, out)) {
          return;
        }
      } else if (!request.is(option, "AUTH") || option + 2 >= arguments) {
        out.writeLine(Resp.SYNTAX_ERROR);
        return;
      } else if (!logIn(request, ++option, out)) {
        return;
      }
    }
    if (authenticated) {
      introduce(out);
    } else {
      out.writeLine("-NOAUTH HELLO must be called with the client already authenticated.");
    }
  }

  private void introduce(Output out) {
    Resp.array(out, 14);
    bulks(out, "server", "redis", "version", Version.REDIS, "proto");
    Resp.integer(out, 2);
    bulks(out, "id");
    Resp.integer(out, id);
    bulks(out, "mode", "standalone", "role", "master", "modules");
    Resp.array(out, 0);
  }

  private static void bulks(Output out, String... texts) {
    for (String text : texts) {
      Resp.bulk(out, text);
    }
  }

  private void client(RespRequest request, Output out) {
    if (request.is(1, "SETNAME") && request.arguments() == 3) {
      if (rename(request, 2, out)) {
        Resp.ok(out);
      }
    } else if (request.is(1, "GETNAME")) {
      if (clientName.isEmpty()) {
        Resp.nil(out);
      } else {
        Resp.bulk(out, clientName);
      }
    } else if (request.is(1, "ID")) {
      Resp.integer(out, id);
    } else if (request.is(1, "SETINFO")) {
      Resp.ok(out);
    } else if (!others.answer(request, out)) {
      out.writeLine(
          "-ERR unknown subcommand '" + request.quote(1) + "'; use SETNAME, GETNAME or ID");
    }
  }

  /** A name is one word, since it could otherwise forge fields and lines of CLIENT LIST. */
  private boolean rename(RespRequest request, int argument, Output out) {
    if (request.length(argument) > MAX_NAME_BYTES) {
      out.writeLine("-ERR a client name is longer than " + MAX_NAME_BYTES + " bytes; shorten it");
      return false;
    }
    String wanted = new String(request.copyOf(argument), UTF_8);
    if (wanted.chars().anyMatch(letter -> letter < '!' || letter > '~')) {
      out.writeLine("-ERR Client names cannot contain spaces, newlines or special characters.");
      return false;
    }
    clientName = wanted;
    return true;
  }
}
