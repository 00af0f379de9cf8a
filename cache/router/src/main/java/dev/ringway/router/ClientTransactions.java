package dev.ringway.router;

import dev.ringway.pool.Lane;
import dev.ringway.protocol.RespConversation;
import dev.ringway.protocol.RespRequest;
import dev.ringway.protocol.RespTransaction;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One RESP client's open {@link Watch}, and the step from its EXEC to a {@link Transaction}. */
final class ClientTransactions {
  private final RespConversation conversation;
  private final PrivateLanes privateLanes;
  private @Nullable Watch watch;

  ClientTransactions(RespConversation conversation, PrivateLanes privateLanes) {
    this.conversation = conversation;
    this.privateLanes = privateLanes;
  }

  boolean isWatching() {
    return watch != null;
  }

  void refresh() {
    if (watch != null) {
      watch.refresh();
    }
  }

  Errand prepareWatch(RespRequest request, Lane lane, Call call) {
    Watch open = watch != null ? watch : new Watch(privateLanes, lane);
    watch = open;
    Call guarded = open.guard(call);
    return new Errand(
        List.of(request), lane, guarded, () -> open.add(request, lane.mode(), guarded));
  }

  void unwatch() {
    if (watch != null) {
      watch.end();
      watch = null;
    }
  }

  Errand prepareExec(Dispatcher<RespRequest> dispatcher, Call call) {
    Watch guard = watch;
    watch = null;
    RespTransaction queued = conversation.takeTransaction();
    Runnable cleanUp =
        () -> {
          queued.release();
          if (guard != null) {
            guard.end();
          }
        };
    try {
      return errandOf(queued.parseAll(), guard, dispatcher, call, call.withCleanUp(cleanUp));
    } catch (RuntimeException | OutOfMemoryError fault) {
      cleanUp.run();
      throw fault;
    }
  }

  private Errand errandOf(
      List<RespRequest> requests,
      @Nullable Watch guard,
      Dispatcher<RespRequest> dispatcher,
      Call call,
      Call ending) {
    call.carry(requests.stream().mapToInt(request -> request.end() - request.start()).sum());
    Lane lane = dispatcher.lane();
    String refusal =
        requests.stream()
            .map(ClientTransactions::refusalOf)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
    if (refusal != null) {
      return new Errand(List.of(), lane, ending, () -> ending.answer(Transaction.aborted(refusal)));
    }
    Transaction transaction = new Transaction(requests, dispatcher.dialect(), ending);
    for (int i = 0; i < requests.size(); i++) {
      RespRequest queued = requests.get(i);
      if (conversation.takes(queued)) {
        transaction.keep(i, out -> conversation.answer(queued, out));
      }
    }
    return new Errand(
        requests,
        lane,
        ending,
        guard == null
            ? () -> transaction.run(lane)
            : () -> transaction.runUnder(guard, lane.mode()));
  }

  private static @Nullable String refusalOf(RespRequest queued) {
    boolean isRefused =
        switch (queued.command()) {
          case SELECT, HELLO, AUTH, CLIENT, SCRIPT, FUNCTION, FLUSHALL -> true;
          default -> queued.databaseArgument() != 0;
        };
    return isRefused
        ? "a router does not run this %s in a transaction; send it before MULTI"
            .formatted(queued.command())
        : null;
  }
}
