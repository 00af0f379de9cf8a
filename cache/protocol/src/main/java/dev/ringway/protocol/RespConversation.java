package dev.ringway.protocol;

import static java.util.Objects.requireNonNull;

import dev.ringway.protocol.Decimals.NotANumber;
import java.time.Instant;
import java.time.temporal.ChronoField;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The state of one RESP client, and the commands that are about it. */
public final class RespConversation extends Conversation<RespRequest> {
  private static final String EXEC_ABORTED = "-EXECABORT Transaction discarded because of: ";

  private final Statistics stats;
  private final RespIdentity identity;
  private final RespHost host;

  // Other threads read these two for CLIENT LIST, and may see them late.
  private RespVersion version = RespVersion.RESP2;
  private int database;

  private @Nullable RespTransaction transaction;

  public RespConversation(
      Statistics stats, @Nullable Credentials credentials, int maxValueBytes, RespHost host) {
    super(new RespParser(maxValueBytes, host.vocabulary()));
    this.host = host;
    this.stats = stats;
    identity = new RespIdentity(credentials);
  }

  @Override
  public boolean isLoggedIn() {
    return identity.isAuthenticated();
  }

  /** What CLIENT ID answers. */
  public long id() {
    return identity.id();
  }

  /** This client's line in CLIENT LIST. Safe on any thread. */
  public String describe() {
    return "id=%s name=%s db=%s resp=%s\n"
        .formatted(id(), identity.name(), database, version.number());
  }

  public RespVersion version() {
    return version;
  }

  @Override
  public int database() {
    return database;
  }

  @Override
  public Protocol protocol() {
    return Protocol.RESP;
  }

  /**
   * For an EXEC that this did not take: ends the transaction and lets the host run it. Its requests
   * may be given to {@link #takes} and {@link #answer} meanwhile.
   */
  public void execute(Consumer<RespTransaction> runner) {
    RespTransaction queued = takeTransaction();
    try {
      runner.accept(queued);
    } finally {
      queued.release();
      discard();
    }
  }

  /** For an EXEC that this did not take: hands the transaction over, for the caller to release. */
  public RespTransaction takeTransaction() {
    RespTransaction queued = requireNonNull(transaction);
    transaction = null;
    return queued;
  }

  public boolean isInTransaction() {
    return transaction != null;
  }

  /** Drops the transaction and the watches. The host calls it when the connection has closed. */
  public void discard() {
    if (transaction != null) {
      transaction.release();
      transaction = null;
    }
    host.unwatch();
  }

  @Override
  boolean isLocal(RespRequest request) {
    if (transaction != null) {
      return request.command() != RespCommand.EXEC || transaction.hasFailed();
    }
    return request.routing() == Routing.LOCAL || !identity.isAuthenticated();
  }

  /** As in Redis, even an EXEC that is refused ends its transaction. */
  @Override
  void writeRefusal(RespRequest request, String errorLine, Output out) {
    if (errorLine.equals(RespCommand.EXEC.wrongArity())) {
      discard();
      out.writeLine(EXEC_ABORTED + errorLine.substring("-ERR ".length()));
    } else {
      out.writeLine(errorLine);
    }
  }

  @Override
  void refused(RespRequest request) {
    if (transaction != null && !request.isSilent()) {
      transaction.fail();
    }
  }

  @Override
  boolean answerLocally(RespRequest request, Output out) {
    RespCommand command = request.command();
    try {
      if (command == RespCommand.QUIT) {
        Resp.ok(out);
        return false;
      } else if (command == RespCommand.RESET) {
        reset(out);
      } else if (transaction != null && command != RespCommand.DEADLINE) {
        answerInTransaction(transaction, request, out);
      } else if (command == RespCommand.AUTH) {
        auth(request, out);
      } else if (command == RespCommand.HELLO) {
        hello(request, out);
      } else if (!identity.isAuthenticated()) {
        String prefix = command == RespCommand.EXEC ? EXEC_ABORTED : "-";
        out.writeLine(prefix + "NOAUTH Authentication required.");
      } else {
        answerAuthenticated(request, out);
      }
    } catch (NotANumber notANumber) {
      out.writeLine(Resp.NOT_AN_INTEGER);
    }
    return true;
  }

  private void answerInTransaction(RespTransaction open, RespRequest request, Output out) {
    switch (request.command()) {
      case MULTI -> out.writeLine("-ERR MULTI calls can not be nested");
      case WATCH -> out.writeLine("-ERR WATCH inside MULTI is not allowed");
      case DISCARD -> {
        discard();
        Resp.ok(out);
      }
      case EXEC -> {
        discard();
        out.writeLine("-EXECABORT Transaction discarded because of previous errors.");
      }
      default -> {
        // CLIENT KILL waits for another thread, which may be waiting for the transaction.
        if (request.command() == RespCommand.CLIENT && request.is(1, "KILL")) {
          open.fail();
          out.writeLine("-ERR Command not allowed inside a transaction");
        } else {
          open.queue(request, out);
        }
      }
    }
  }

  private void answerAuthenticated(RespRequest request, Output out) {
    switch (request.command()) {
      case PING -> ping(request, out);
      case ECHO -> request.writeBulks(1, 1, out);
      case TIME -> time(out);
      case SELECT -> select(request.integer(1), out);
      case CLIENT -> client(request, out);
      case COMMAND -> new RespCatalog(host.vocabulary(), version, out).answer(request);
      case DEADLINE -> Resp.integer(out, deadline().set(request.integer(1)));
      case INFO -> version.verbatim(out, info().apply(request));
      case MULTI -> begin(out);
      case UNWATCH -> {
        discard();
        Resp.ok(out);
      }
      default -> out.writeLine("-ERR " + request.command() + " without MULTI");
    }
  }

  /** Takes the figures now, and answers any INFO from them. */
  public Function<RespRequest, String> info() {
    return stats.info();
  }

  private void begin(Output out) {
    transaction = new RespTransaction(host.allowance(), host.bytesPerQueuedCommand());
    Resp.ok(out);
  }

  private void select(long wanted, Output out) {
    if (wanted >= 0 && wanted < host.databases()) {
      database = (int) wanted;
      Resp.ok(out);
    } else {
      out.writeLine(
          Resp.NO_SUCH_DATABASE
              + (host.databases() == 1
                  ? "; this pool has one database of its servers, so use 0"
                  : ""));
    }
  }

  private void reset(Output out) {
    discard();
    host.reset();
    identity.reset();
    version = RespVersion.RESP2;
    database = 0;
    deadline().set(0);
    out.writeLine("+RESET");
  }

  private static void ping(RespRequest request, Output out) {
    switch (request.arguments()) {
      case 1 -> out.writeLine("+PONG");
      case 2 -> request.writeBulks(1, 1, out);
      default -> out.writeLine(request.command().wrongArity());
    }
  }

  private static void time(Output out) {
    Instant now = Instant.now();
    Resp.array(out, 2);
    Resp.bulks(
        out,
        Long.toString(now.getEpochSecond()),
        Integer.toString(now.get(ChronoField.MICRO_OF_SECOND)));
  }

  private void auth(RespRequest request, Output out) {
    if (request.arguments() > 3) {
      out.writeLine(Resp.SYNTAX_ERROR);
    } else if (identity.logIn(request, request.arguments() - 2, out)) {
      Resp.ok(out);
    }
  }

  private void hello(RespRequest request, Output out) {
    long wanted = request.arguments() > 1 ? request.integer(1) : version.number();
    if (wanted != 2 && wanted != 3) {
      out.writeLine("-NOPROTO unsupported protocol version");
    } else if (identity.takeOptionsOfHello(request, out)) {
      version = wanted == 2 ? RespVersion.RESP2 : RespVersion.RESP3;
      version.map(out, 7);
      Resp.bulks(out, "server", "redis", "version", Version.REDIS, "proto");
      Resp.integer(out, wanted);
      Resp.bulk(out, "id");
      Resp.integer(out, id());
      Resp.bulks(out, "mode", "standalone", "role", "master", "modules");
      Resp.array(out, 0);
    }
  }

  private void client(RespRequest request, Output out) {
    if (request.arguments() > 2
        && Stream.of("ID", "GETNAME", "INFO").anyMatch(word -> request.is(1, word))) {
      String subcommand = request.quote(1).toLowerCase(Locale.ROOT);
      out.writeLine("-ERR wrong number of arguments for 'client|" + subcommand + "' command");
      return;
    }
    if (identity.answer(request, version, out)) {
      return;
    }
    if (request.is(1, "INFO")) {
      version.verbatim(out, describe());
    } else if (!host.answerAboutOthers(request, out)) {
      out.writeLine(
          "-ERR unknown subcommand '" + request.quote(1) + "'; use SETNAME, GETNAME or ID");
    }
  }
}
