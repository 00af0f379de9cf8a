package dev.ringway.router;

import dev.ringway.pool.LinkMode;
import dev.ringway.protocol.Message;
import dev.ringway.protocol.Protocol;
import dev.ringway.protocol.Reply;
import dev.ringway.protocol.Resp;
import dev.ringway.protocol.RespCommand;
import dev.ringway.protocol.RespRequest;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A RENAME, RENAMENX or COPY whose keys may be on two servers. If they are, it takes steps that are
 * each an ordinary request, and so work during a change of the ring.
 *
 * <ul>
 *   <li>The source is deleted only after the destination has confirmed its copy.
 *   <li>It is read again in the transaction that deletes it, so a write in between is carried over,
 *       and a delete in between takes the copy with it.
 * </ul>
 */
final class Transfer {
  private static final Message NO_SUCH_KEY = out -> out.writeLine("-ERR no such key");

  private static final long CLOCK_SLACK_MILLIS = 2;
  private static final int SOURCE = 1;
  private static final int DESTINATION = 2;

  private record Snapshot(long millisLeft, Reply dump) {}

  private final RespRequest request;
  private final Switchboard<RespRequest> board;
  private final LinkMode sourceMode;
  private final LinkMode destinationMode;
  private final Call call;
  private final long begunNanos = System.nanoTime();

  /** The request has bytes of its own, and any database that it names is the pool's. */
  Transfer(RespRequest request, Switchboard<RespRequest> board, int database, Call call) {
    this.request = request;
    this.board = board;
    this.call = call;
    sourceMode = LinkMode.of(Protocol.RESP).inDatabase(database);
    int other = request.otherDatabase();
    destinationMode = other < 0 ? sourceMode : sourceMode.inDatabase(other);
  }

  void begin() {
    send(
        sourceMode,
        request,
        reply -> {
          if (!reply.toString().startsWith("-CROSSSLOT")) {
            call.answer(reply);
          } else if (hasUnknownOption()) {
            call.answer(out -> out.writeLine(Resp.SYNTAX_ERROR));
          } else {
            read(List.of("PTTL", "DUMP"), this::copy);
          }
        });
  }

  private void copy(Snapshot source) {
    boolean isCopy = request.command() == RespCommand.COPY;
    if (source.dump().isNil()) {
      call.answer(isCopy ? outcome(false) : NO_SUCH_KEY);
      return;
    }
    boolean replaces = request.command() == RespCommand.RENAME || hasReplaceOption();
    send(
        destinationMode,
        restore(DESTINATION, source, replaces),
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

  private void settle(Snapshot copied, Snapshot last) {
    if (isSame(copied, last)) {
      call.answer(outcome(true));
    } else if (last.dump().isNil()) {
      send(
          destinationMode,
          onKey("DEL", DESTINATION),
          reply -> call.answer(reply.isError() ? reply : NO_SUCH_KEY));
    } else {
      send(
          destinationMode,
          restore(DESTINATION, last, /* replaces= */ true),
          reply -> {
            if (reply.isError()) {
              send(
                  sourceMode,
                  restore(SOURCE, last, /* replaces= */ false),
                  putBack -> call.answer(reply));
            } else {
              call.answer(outcome(true));
            }
          });
    }
  }

  /** Whether nothing but time has changed the key. */
  private boolean isSame(Snapshot copied, Snapshot last) {
    boolean expires = copied.millisLeft() != Resp.NO_EXPIRY;
    long elapsed =
        TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - begunNanos) + CLOCK_SLACK_MILLIS;
    if (last.dump().isNil()) {
      return expires && copied.millisLeft() <= elapsed;
    }
    long aged = copied.millisLeft() - last.millisLeft();
    return expires == (last.millisLeft() != Resp.NO_EXPIRY)
        && aged >= 0
        && aged <= elapsed
        && bytesOf(copied.dump()).equals(bytesOf(last.dump()));
  }

  private static ByteBuffer bytesOf(Reply reply) {
    return ByteBuffer.wrap(reply.bytes(), reply.start(), reply.length());
  }

  private Message outcome(boolean isDone) {
    return request.command() == RespCommand.RENAME
        ? Resp::ok
        : out -> Resp.integer(out, isDone ? 1 : 0);
  }

  private boolean hasReplaceOption() {
    return IntStream.range(DESTINATION + 1, request.arguments())
        .anyMatch(option -> request.is(option, "REPLACE"));
  }

  private boolean hasUnknownOption() {
    int number = request.databaseArgument();
    return IntStream.range(DESTINATION + 1, request.arguments())
        .anyMatch(
            option -> !request.is(option, "REPLACE") && option != number && option != number - 1);
  }

  private RespRequest onKey(String command, int argument) {
    return RespRequest.copyOf(
        out -> {
          Resp.array(out, 2);
          Resp.bulk(out, command);
          request.writeBulks(argument, 1, out);
        });
  }

  private RespRequest restore(int argument, Snapshot value, boolean replaces) {
    return RespRequest.copyOf(
        out -> {
          Resp.array(out, replaces ? 5 : 4);
          Resp.bulk(out, "RESTORE");
          request.writeBulks(argument, 1, out);
          Resp.bulk(out, Resp.lifeToRestore(value.millisLeft()));
          value.dump().writeTo(out);
          if (replaces) {
            Resp.bulk(out, "REPLACE");
          }
        });
  }

  /** Runs commands on the source as one transaction, of which the first two make a snapshot. */
  private void read(List<String> commands, Consumer<Snapshot> then) {
    List<RespRequest> steps = commands.stream().map(command -> onKey(command, SOURCE)).toList();
    Call step =
        call.step(
            answer -> {
              Reply all = Reply.ofResp(answer);
              Stream.concat(
                      Stream.of(all), IntStream.range(0, all.elements()).mapToObj(all::respElement))
                  .filter(Reply::isError)
                  .findFirst()
                  .ifPresentOrElse(
                      call::answer,
                      () ->
                          then.accept(
                              new Snapshot(all.respElement(0).integer(), all.respElement(1))));
            });
    whenAdmitted(
        sourceMode,
        dispatcher -> new Transaction(steps, dispatcher.dialect(), step).run(dispatcher.lane()));
  }

  private void send(LinkMode mode, RespRequest step, Consumer<Reply> then) {
    whenAdmitted(
        mode,
        dispatcher ->
            dispatcher.dispatch(step, call.step(reply -> then.accept(Reply.ofResp(reply)))));
  }

  /** In a task of its own, since a lane must not change epochs while it deals out replies. */
  private void whenAdmitted(LinkMode mode, Consumer<Dispatcher<RespRequest>> step) {
    board
        .loop()
        .afterReads(
            () -> {
              Dispatcher<RespRequest> dispatcher = board.dispatcher(mode);
              dispatcher.refresh();
              if (dispatcher.lane().admits(request)) {
                step.accept(dispatcher);
              } else {
                dispatcher.lane().whenChanged(() -> whenAdmitted(mode, step));
              }
            });
  }
}
