package dev.ringway.router;

import dev.ringway.pool.Lane;
import dev.ringway.pool.LinkMode;
import dev.ringway.protocol.Allowance;
import dev.ringway.protocol.Output;
import dev.ringway.protocol.Protocol;
import dev.ringway.protocol.Request;
import dev.ringway.protocol.Resp;
import dev.ringway.protocol.RespConversation;
import dev.ringway.protocol.RespHost;
import dev.ringway.protocol.RespRequest;
import dev.ringway.protocol.RespVocabulary;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A RESP client of the router. It follows the client from one mode's lane to another, and hands on
 * the commands that are more than one request to a server.
 *
 * <p>Order is kept by a shared link. So a request that takes any other way runs alone: after the
 * replies to the client's earlier requests, and before its later ones.
 */
final class RespClient implements RespHost, Forwarder<RespRequest> {
  private static final int TRANSACTION_BYTES = 64 << 20;

  /** About what EXEC spends on each command: its parsed form, its call and its place on a link. */
  private static final int BYTES_PER_COMMAND = 320;

  private final Switchboard<RespRequest> board;
  private final Allowance allowance;
  private final RespConversation conversation;
  private final ClientTransactions transactions;
  private LinkMode mode = LinkMode.of(Protocol.RESP);
  private Dispatcher<RespRequest> dispatcher;

  RespClient(Switchboard<RespRequest> board) {
    this.board = board;
    Service service = board.service();
    allowance = service.transactions().part((long) TRANSACTION_BYTES + Request.MAX_VALUE_BYTES);
    dispatcher = board.dispatcher(mode);
    conversation =
        new RespConversation(service.stats(), service.credentials(), Request.MAX_VALUE_BYTES, this);
    transactions = new ClientTransactions(conversation, board.privateLanes());
  }

  RespConversation conversation() {
    return conversation;
  }

  @Override
  public void refresh() {
    dispatcher.refresh();
    transactions.refresh();
  }

  @Override
  public boolean admits(RespRequest request, ReplyQueue replies) {
    if (hasChangedMode()) {
      if (!replies.admitsFirst()) {
        return false;
      }
      followMode();
      dispatcher.refresh();
    }
    return dispatcher.admits(request, replies) && (!runsAlone(request) || replies.admitsAlone());
  }

  private boolean hasChangedMode() {
    return conversation.database() != mode.database() || conversation.version() != mode.version();
  }

  private void followMode() {
    mode = new LinkMode(Protocol.RESP, conversation.database(), conversation.version());
    dispatcher = board.dispatcher(mode);
  }

  private boolean runsAlone(RespRequest request) {
    return switch (request.command()) {
      case WATCH, SCRIPT, FUNCTION -> true;
      case EXEC -> transactions.isWatching();
      case FLUSHALL -> databases() > 1;
      case RENAME, RENAMENX, COPY, MOVE -> request.databaseArgument() != 0 || mayBeApart(request);
      default -> false;
    };
  }

  /** Behind the handover, two keys may still have two servers. */
  private boolean mayBeApart(RespRequest request) {
    Lane lane = dispatcher.lane();
    int slot = Dispatcher.commonSlot(lane, request);
    return slot == Dispatcher.APART || lane.at(slot) == lane.handover();
  }

  @Override
  public void dispatch(RespRequest request, Call call) {
    switch (request.command()) {
      case WATCH, EXEC -> prepare(request, call).run();
      case FLUSHALL -> flushAll(request, call);
      case SCRIPT, FUNCTION ->
          Objects.requireNonNull(board.service().scripts())
              .answer(RespRequest.copyOf(request), mode.version(), board.loop(), call);
      case RENAME, RENAMENX, COPY, MOVE -> transfer(request, call);
      default -> dispatcher.dispatch(request, call);
    }
  }

  private void flushAll(RespRequest request, Call call) {
    if (runsAlone(request)) {
      FlushAll.begin(RespRequest.copyOf(request), board, mode, call);
    } else {
      dispatcher.dispatch(request, call);
    }
  }

  private void transfer(RespRequest request, Call call) {
    String refusal = refusalOfDatabase(request);
    if (refusal != null) {
      call.answer(out -> out.writeLine(refusal));
    } else if (runsAlone(request)) {
      new Transfer(RespRequest.copyOf(request), board, mode.database(), call).begin();
    } else {
      dispatcher.dispatch(request, call);
    }
  }

  /** MOVE and COPY could otherwise reach a database that is not the pool's. */
  private @Nullable String refusalOfDatabase(RespRequest request) {
    int other = request.otherDatabase();
    boolean isOurs =
        request.databaseArgument() == 0 || (databases() > 1 && other >= 0 && other < databases());
    return isOurs ? null : Resp.NO_SUCH_DATABASE;
  }

  @Override
  public Errand prepare(RespRequest request, Call call) {
    if (hasChangedMode()) {
      followMode();
    }
    return switch (request.command()) {
      case WATCH -> transactions.prepareWatch(request, dispatcher.lane(), call);
      case EXEC -> transactions.prepareExec(dispatcher, call);
      default -> dispatcher.prepare(request, call);
    };
  }

  @Override
  public boolean isInTransaction() {
    return transactions.isWatching() || conversation.isInTransaction();
  }

  @Override
  public void closed() {
    conversation.discard();
  }

  @Override
  public int databases() {
    return board.service().databases();
  }

  @Override
  public RespVocabulary vocabulary() {
    return RespVocabulary.WHOLE_TABLE;
  }

  @Override
  public Allowance allowance() {
    return allowance;
  }

  @Override
  public int bytesPerQueuedCommand() {
    return BYTES_PER_COMMAND;
  }

  @Override
  public boolean answerAboutOthers(RespRequest request, Output out) {
    return false;
  }

  @Override
  public void unwatch() {
    transactions.unwatch();
  }
}
