package dev.ringway.router;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ringway.pool.Lane;
import dev.ringway.pool.LinkMode;
import dev.ringway.protocol.Message;
import dev.ringway.protocol.Output;
import dev.ringway.protocol.Protocol;
import dev.ringway.protocol.Reply;
import dev.ringway.protocol.Resp;
import dev.ringway.protocol.RespRequest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One EXEC. Its commands are routed as any others are, but into a {@link Share} for each server, so
 * nothing is sent until all have a place. Each server then runs its share atomically.
 */
final class Transaction {
  private static final String ABORTED = "-EXECABORT Transaction discarded because of: ";

  private final List<RespRequest> requests;
  private final Dialect<RespRequest> dialect;
  private final Call call;
  private final Map<Integer, Share> shares = new HashMap<>();

  // The replies in the order in which they came, and where each request's begins and ends.
  private final Output replies = new Output();
  private final int[] starts;
  private final int[] ends;
  private @Nullable Watch watch;
  private int sharesOut;

  Transaction(List<RespRequest> requests, Dialect<RespRequest> dialect, Call call) {
    this.requests = requests;
    this.dialect = dialect;
    this.call = call;
    starts = new int[requests.size()];
    ends = new int[requests.size()];
  }

  static Message aborted(String cause) {
    return out -> out.writeLine(ABORTED + (cause.startsWith("-") ? cause.substring(1) : cause));
  }

  /** Returns the first error in a reply to EXEC as its command got it, or else that reply. */
  static Reply firstErrorOr(Reply all) {
    if (all.isError() && all.toString().startsWith(ABORTED)) {
      return Reply.ofResp(out -> out.writeLine("-" + all.toString().substring(ABORTED.length())));
    }
    return IntStream.range(0, all.elements())
        .mapToObj(all::respElement)
        .filter(Reply::isError)
        .findFirst()
        .orElse(all);
  }

  /** Takes the reply to one of the requests. One that has its reply is not sent. */
  void keep(int index, Message reply) {
    int start = replies.size();
    reply.writeTo(replies);
    if (replies.size() > Scatter.MAX_REPLY_BYTES && "+-:".indexOf(replies.bytes()[start]) < 0) {
      replies.truncate(start);
      Protocol.RESP.writeReplyTooLarge(replies, Scatter.MAX_REPLY_BYTES);
    }
    starts[index] = start;
    ends[index] = replies.size();
    call.hold(replies.size() - start);
  }

  void runUnder(Watch guard, LinkMode mode) {
    String objection = guard.objection(mode);
    if (objection != null) {
      end(aborted(objection));
    } else if (guard.isLost()) {
      end(mode.version()::nilArray);
    } else {
      watch = guard;
      shareAt(guard.slot());
      run(guard.lane());
    }
  }

  void run(Lane lane) {
    String refusal = route(lane);
    if (refusal != null) {
      end(aborted(refusal));
    } else if (watch != null && shares.size() > 1) {
      refuseBeyondWatch(lane);
    } else {
      if (watch != null) {
        watch.spend();
      }
      sharesOut = shares.size() + 1;
      shares.forEach((slot, share) -> share.sendTo(lane.at(slot)));
      shareEnded();
    }
  }

  /** Returns the error of the first command that cannot run, or null. */
  private @Nullable String route(Lane lane) {
    Dispatcher<RespRequest> planner = new Dispatcher<>(dialect, lane, this::shareAt);
    for (int i = 0; i < requests.size(); i++) {
      int index = i;
      RespRequest request = requests.get(index);
      if (ends[index] > 0) {
        continue;
      }
      if (request.keys() == 0 && lane.usesHandover()) {
        return "TRYAGAIN the ring is changing; send %s outside MULTI".formatted(request.command());
      }
      planner.dispatch(request, call.step(reply -> keep(index, reply)));
      // No server has been asked yet, so an answer is a refusal.
      if (ends[index] > 0) {
        return new String(replies.bytes(), starts[index], ends[index] - starts[index], UTF_8)
            .strip();
      }
    }
    return null;
  }

  private Share shareAt(int slot) {
    return shares.computeIfAbsent(slot, unused -> new Share(this));
  }

  private void refuseBeyondWatch(Lane lane) {
    shares.keySet().stream()
        .filter(lane::isDeadEnd)
        .findAny()
        .ifPresentOrElse(
            slot -> lane.at(slot).ask(Protocol.RESP::writeProbe, call.step(this::end)),
            () ->
                end(
                    aborted(
                        "CROSSSLOT a transaction with WATCH must keep to one server; give its keys one hash tag")));
  }

  boolean hasOneShare() {
    return shares.size() == 1;
  }

  /** With one share there is no part to report. A cache's reads have missed, which is no error. */
  void shareFailed(String reason) {
    if (hasOneShare()
        && (watch != null
            || IntStream.of(starts).anyMatch(start -> replies.bytes()[start] == '-'))) {
      end(out -> Protocol.RESP.writeError(out, reason));
    } else {
      shareEnded();
    }
  }

  void shareEnded() {
    if (--sharesOut == 0) {
      end(this::writeReplies);
    }
  }

  private void writeReplies(Output out) {
    Resp.array(out, requests.size());
    for (int i = 0; i < starts.length; i++) {
      out.write(replies.bytes(), starts[i], ends[i] - starts[i]);
    }
  }

  /** Answers EXEC. A share that calls this does not also report its end. */
  void end(Message reply) {
    call.hold(-replies.size());
    call.answer(reply);
  }
}
