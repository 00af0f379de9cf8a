package dev.ringway.pool;

import dev.ringway.protocol.Credentials;
import dev.ringway.protocol.Deadline;
import dev.ringway.protocol.Message;
import dev.ringway.protocol.Output;
import dev.ringway.protocol.Protocol;
import dev.ringway.protocol.Reply;
import dev.ringway.protocol.Resp;
import dev.ringway.protocol.RespVersion;
import dev.ringway.ring.change.Cluster;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a new connection asks before it carries any request, which could otherwise run in the wrong
 * database or on old data. An answer may lead to more questions.
 */
public final class Greeting {
  private static final String NOT_READY =
      "it is loading, or does not let the user run DBSIZE and GET";
  private static final Pattern PASSING = Pattern.compile("-BUSY|-LOADING");

  private final Endpoint endpoint;
  private final DeadlineStamps stamps;
  private final Output unsent = new Output();
  private final Queue<Consumer<Reply>> unanswered = new ArrayDeque<>();
  private Identity identity = Identity.UNKNOWN;
  private long tokenSalt;
  private long keys;
  private boolean isTakingMode;
  private @Nullable String refusal;
  private Runnable whenEnded = () -> {};

  Greeting(Endpoint endpoint, DeadlineStamps stamps) {
    this.endpoint = endpoint;
    this.stamps = stamps;
  }

  public PoolSettings pool() {
    return endpoint.pool();
  }

  public Protocol protocol() {
    return endpoint.protocol();
  }

  public void ask(Message question, Consumer<Reply> onAnswer) {
    question.writeTo(unsent);
    unanswered.add(onAnswer);
  }

  /** Asks for something without which the connection is of no use. */
  public void require(Message question, String causeIfRefused, Consumer<Reply> onAnswer) {
    ask(
        question,
        answer -> {
          if (answer.isError()) {
            refusal = causeIfRefused;
          } else {
            onAnswer.accept(answer);
          }
        });
  }

  /** Runs the task when this connection is lost or closed. */
  public void whenEnded(Runnable task) {
    whenEnded = task;
  }

  public void logIn(int database) {
    Credentials credentials = endpoint.credentials();
    if (credentials != null) {
      // The connection itself judges the first reply.
      ask(out -> credentials.writeLogIn(protocol(), out), answer -> {});
    }
    select(database);
  }

  private void select(int database) {
    if (database != 0) {
      require(
          out -> Resp.command(out, "SELECT", Integer.toString(database)),
          "it refused database "
              + database
              + "; check how many databases it has, and that the user may SELECT",
          answer -> {});
    }
  }

  /** The mode comes last, since the other questions are for the pool's own database, in RESP2. */
  void takeModeAtEnd() {
    if (isTakingMode || !unanswered.isEmpty()) {
      return;
    }
    isTakingMode = true;
    LinkMode mode = endpoint.mode();
    if (mode.database() != 0 && mode.database() != pool().database()) {
      select(mode.database());
      ask(
          MarkerWire.RESP::writeRead,
          answer -> {
            if (!answer.isError() && MarkerWire.RESP.text(answer) != null) {
              refusal =
                  "its database " + mode.database() + " belongs to another pool; select another";
            }
          });
    }
    if (mode.version() == RespVersion.RESP3) {
      require(
          out -> Resp.command(out, "HELLO", "3"),
          "it has no RESP3; set the client to RESP2, or upgrade the server",
          answer -> {});
    }
  }

  boolean refusedMode() {
    return isTakingMode && refusal != null;
  }

  /** Takes the care that a ring which can change needs, whatever the server turns out to be. */
  public void vet(Cluster cluster) {
    identify(
        () -> {
          useDeadlinesOnRingway();
          tokenSalt =
              protocol() == Protocol.MEMCACHED && !identity.isRingway() ? identity.tokenSalt() : 0;
          if (protocol() != pool().backend().ownProtocol() && identity.restart().isWarm()) {
            keys = identity.items();
            judgeMarker(cluster);
          }
        });
    if (protocol() == Protocol.RESP) {
      require(out -> Resp.command(out, "DBSIZE"), NOT_READY, answer -> keys = answer.integer());
      judgeMarker(cluster);
    }
  }

  private void judgeMarker(Cluster cluster) {
    MarkerWire wire = MarkerWire.of(protocol());
    require(
        wire::writeRead,
        NOT_READY,
        answer ->
            refusal = endpoint.health().judge(cluster, identity.run(), wire.text(answer), keys));
  }

  void identify(Runnable then) {
    ask(
        out -> Identity.writeQuestion(protocol(), out),
        answer -> {
          if (isPassing(answer)) {
            refusal = "it is busy or loading";
            return;
          }
          identity = Identity.parse(answer, endpoint.health().server().address());
          then.run();
        });
  }

  /** Whether it is an error that the same question will not get a little later. */
  static boolean isPassing(Reply answer) {
    return answer.isError() && PASSING.matcher(answer.toString()).lookingAt();
  }

  void useDeadlinesOnRingway() {
    if (identity.isRingway()) {
      useDeadlines();
    }
  }

  void useDeadlines() {
    require(out -> Deadline.write(protocol(), 0, out), "it refused a deadline", stamps::begin);
  }

  /** Returns why the connection must end, or null. */
  @Nullable String answered(Reply answer) {
    unanswered.remove().accept(answer);
    return refusal;
  }

  void ended() {
    whenEnded.run();
  }

  boolean isOver() {
    return unanswered.isEmpty() && refusal == null;
  }

  Output unsent() {
    return unsent;
  }

  Identity identity() {
    return identity;
  }

  long tokenSalt() {
    return tokenSalt;
  }
}
