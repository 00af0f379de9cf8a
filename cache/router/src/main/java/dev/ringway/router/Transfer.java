package dev.ringway.router;

import dev.ringway.pool.LinkMode;
import dev.ringway.protocol.Message;
import dev.ringway.protocol.Protocol;
import dev.ringway.protocol.Reply;
import dev.ringway.protocol.Resp;
import dev.ringway.protocol.RespCommand;
import dev.ringway.protocol.RespRequest;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A RENAME, RENAMENX, COPY or MOVE whose keys may be on two servers, or in two databases. Between
 * servers it takes steps that are each an ordinary request, and so work during a change of the
 * ring.
 *
 * <ul>
 *   <li>The destination is watched from before the source is read, so a copy never replaces a value
 *       that is newer than itself. That also keeps a large copy off the shared connections.
 *   <li>The source is deleted only after the destination has confirmed its copy.
 *   <li>It is read again in the transaction that deletes it. So a write in between is carried over,
 *       and of two renames of one key only one succeeds.
 * </ul>
 */
final class Transfer {
  private static final Message NO_SUCH_KEY = out -> out.writeLine("-ERR no such key");
  private static final Reply CONTENDED =
      Reply.ofResp(out -> out.writeLine("-TRYAGAIN the destination key keeps changing; try again"));
  private static final int MOST_CONFLICTS = 32;
  private static final int SOURCE = 1;
  private static final int DESTINATION = 2;

  private final RespRequest request;
  private final Switchboard<RespRequest> board;
  private final LinkMode sourceMode;
  private final LinkMode destinationMode;
  private final Call call;
  private @Nullable Watch watch;
  private int conflicts;
  private long heldBytes;

  /** The request has bytes of its own. */
  Transfer(RespRequest request, Switchboard<RespRequest> board, int database, Call call) {
    this.request = request;
    this.board = board;
    this.call =
        call.withCleanUp(
            () -> {
              unwatch();
              call.hold(-heldBytes);
              heldBytes = 0;
            });
    sourceMode = LinkMode.of(Protocol.RESP).inDatabase(database);
    int other = request.otherDatabase();
    destinationMode = other < 0 ? sourceMode : sourceMode.inDatabase(other);
  }

  void begin() {
    if (destinationMode.equals(sourceMode)) {
      tryInOneStep();
      return;
    }
    // A link to a database that is not this pool's refuses every request.
    RespRequest probe = onKey("EXISTS", request.keyArgument(request.keys() - 1));
    send(destinationMode, probe, unlessError(exists -> tryInOneStep()));
  }

  /** Only an attempt tells whether two keys that go to the handover have one server behind it. */
  private void tryInOneStep() {
    send(
        sourceMode,
        request,
        reply -> {
          if (!reply.toString().startsWith("-CROSSSLOT")) {
            call.answer(reply);
          } else if (hasUnknownOption()) {
            call.answer(out -> out.writeLine(Resp.SYNTAX_ERROR));
          } else {
            copy();
          }
        });
  }

  private void copy() {
    watch(
        destinationMode,
        DESTINATION,
        unlessError(watched -> read(List.of("PTTL", "DUMP"), this::copy)));
  }

  private void copy(Snapshot source) {
    boolean isCopy = request.command() == RespCommand.COPY;
    if (source.isMissing()) {
      call.answer(isCopy ? outcome(false) : NO_SUCH_KEY);
      return;
    }
    boolean replaces = request.command() == RespCommand.RENAME || hasReplaceOption();
    runWatched(
        destinationMode,
        source.restoreAs(request, DESTINATION, replaces),
        this::copy,
        reply -> {
          if (reply.isError()) {
            call.answer(reply.toString().startsWith("-BUSYKEY") ? outcome(false) : reply);
          } else if (isCopy) {
            call.answer(outcome(true));
          } else {
            read(List.of("PTTL", "DUMP", "DEL"), last -> settle(source, last));
          }
        });
  }

  /** If another client took the source, the copy stays: it may be all that is left of the value. */
  private void settle(Snapshot copied, Snapshot last) {
    if (copied.agesInto(last)) {
      call.answer(outcome(true));
    } else if (last.isMissing()) {
      call.answer(NO_SUCH_KEY);
    } else {
      store(
          destinationMode,
          last.restoreAs(request, DESTINATION, /* replaces= */ true),
          DESTINATION,
          reply -> {
            if (reply.isError()) {
              conflicts = 0;
              store(
                  sourceMode,
                  last.restoreAs(request, SOURCE, /* replaces= */ false),
                  SOURCE,
                  putBack -> call.answer(reply));
            } else {
              call.answer(outcome(true));
            }
          });
    }
  }

  private void store(LinkMode mode, RespRequest restore, int key, Consumer<Reply> then) {
    watch(
        mode,
        key,
        watched -> {
          if (watched.isError()) {
            then.accept(watched);
          } else {
            runWatched(mode, restore, () -> store(mode, restore, key, then), then);
          }
        });
  }

  private Message outcome(boolean isDone) {
    return request.command() == RespCommand.RENAME
        ? Resp::ok
        : out -> Resp.integer(out, isDone ? 1 : 0);
  }

  private boolean hasReplaceOption() {
    return options().anyMatch(option -> request.is(option, "REPLACE"));
  }

  private boolean hasUnknownOption() {
    int number = request.databaseArgument();
    return options()
        .anyMatch(
            option -> !request.is(option, "REPLACE") && option != number && option != number - 1);
  }

  private IntStream options() {
    return IntStream.range(DESTINATION + 1, request.arguments());
  }

  private RespRequest onKey(String command, int argument) {
    return RespRequest.copyOf(
        out -> {
          Resp.array(out, 2);
          Resp.bulk(out, command);
          request.writeBulks(argument, 1, out);
        });
  }

  /** Runs commands on the source as one transaction, of which the first two make a snapshot. */
  private void read(List<String> commands, Consumer<Snapshot> then) {
    List<RespRequest> steps = commands.stream().map(command -> onKey(command, SOURCE)).toList();
    long askedNanos = System.nanoTime();
    Consumer<Reply> taker = unlessError(all -> then.accept(Snapshot.of(all, askedNanos)));
    Call step = step(all -> taker.accept(Transaction.firstErrorOr(all)));
    whenAdmitted(
        sourceMode,
        dispatcher -> new Transaction(steps, dispatcher.dialect(), step).run(dispatcher.lane()));
  }

  private void watch(LinkMode mode, int key, Consumer<Reply> then) {
    whenAdmitted(
        mode,
        dispatcher -> {
          Watch opened = new Watch(board.privateLanes(), dispatcher.lane());
          watch = opened;
          opened.add(onKey("WATCH", key), mode, opened.guard(step(then)));
        });
  }

  private void runWatched(LinkMode mode, RespRequest write, Runnable again, Consumer<Reply> then) {
    Call step =
        step(
            all -> {
              unwatch();
              if (!all.isNil()) {
                then.accept(Transaction.firstErrorOr(all));
              } else if (++conflicts < MOST_CONFLICTS) {
                again.run();
              } else {
                then.accept(CONTENDED);
              }
            });
    whenAdmitted(
        mode,
        dispatcher -> {
          Watch open = Objects.requireNonNull(watch);
          open.refresh();
          new Transaction(List.of(write), dispatcher.dialect(), step).runUnder(open, mode);
        });
  }

  private void unwatch() {
    if (watch != null) {
      watch.end();
      watch = null;
    }
  }

  private void send(LinkMode mode, RespRequest command, Consumer<Reply> then) {
    whenAdmitted(mode, dispatcher -> dispatcher.dispatch(command, step(then)));
  }

  private void whenAdmitted(LinkMode mode, Consumer<Dispatcher<RespRequest>> task) {
    board.whenAdmitted(mode, request, call, task);
  }

  private Call step(Consumer<Reply> then) {
    return call.step(
        answer -> {
          Reply reply = Reply.ofResp(answer);
          heldBytes += reply.length();
          call.hold(reply.length());
          then.accept(reply);
        });
  }

  private Consumer<Reply> unlessError(Consumer<Reply> then) {
    return reply -> {
      if (reply.isError()) {
        call.answer(reply);
      } else {
        then.accept(reply);
      }
    };
  }
}
