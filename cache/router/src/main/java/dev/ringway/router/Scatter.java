package dev.ringway.router;

import dev.ringway.pool.Lane;
import dev.ringway.protocol.Message;
import dev.ringway.protocol.Output;
import dev.ringway.protocol.Protocol;
import dev.ringway.protocol.Reply;
import dev.ringway.protocol.Request;
import dev.ringway.protocol.Resp;
import dev.ringway.protocol.Routing;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A request whose parts are out at several servers. When the last has ended, it answers the call.
 * An error from any server is the whole answer. So is a server's failure, except that in a cache
 * pool a read then only misses that server's keys.
 */
final class Scatter<R extends Request> implements Message {
  static final int MAX_REPLY_BYTES = 512 << 20;

  private final Dialect<R> dialect;
  private final Lane lane;
  private final Splitter<R> owner;
  private final List<Part> parts = new ArrayList<>();

  /** A copy of a memcached request, whose keys tell which values are missing from the replies. */
  private final Output requestCopy = new Output();

  private Part[] partOfKey = new Part[0];

  /** For each key, its offset in {@link #requestCopy} and its length. */
  private int[] keySpans = new int[0];

  private @Nullable Call call;
  private Routing routing = Routing.SPLIT_VALUES;
  private Lookup lookup = Lookup.NONE;
  private int keys;
  private int partsOut;
  private long replyBytes;

  Scatter(Dialect<R> dialect, Lane lane, Splitter<R> owner) {
    this.dialect = dialect;
    this.lane = lane;
    this.owner = owner;
  }

  void begin(R request, Call toAnswer) {
    call = toAnswer;
    routing = request.routing();
    lookup = dialect.lookupOf(request);
    keys = request.keys();
    replyBytes = 0;
    if (partOfKey.length < keys) {
      partOfKey = new Part[keys];
    }
    if (dialect.protocol() == Protocol.MEMCACHED) {
      keepKeys(request);
    }
  }

  private void keepKeys(R request) {
    requestCopy.write(request.bytes(), request.start(), request.end() - request.start());
    if (keySpans.length < 2 * keys) {
      keySpans = new int[2 * keys];
    }
    for (int key = 0; key < keys; key++) {
      int argument = request.keyArgument(key);
      keySpans[2 * key] = request.offset(argument) - request.start();
      keySpans[2 * key + 1] = request.length(argument);
    }
  }

  void add(Part part) {
    parts.add(part);
    partsOut++;
  }

  void assign(int key, Part part) {
    partOfKey[key] = part;
    part.addKey(key);
  }

  Meter meter() {
    return Objects.requireNonNull(call).meter();
  }

  Lookup lookup() {
    return lookup;
  }

  List<Part> parts() {
    return parts;
  }

  int keys() {
    return keys;
  }

  Part partOf(int key) {
    return partOfKey[key];
  }

  boolean isNextValueOf(Part part, int key) {
    return part.nextElementIsValueOf(requestCopy.bytes(), keySpans[2 * key], keySpans[2 * key + 1]);
  }

  /** Counts a part's reply towards the whole; false if it need not or must not be kept. */
  boolean takes(Reply reply) {
    Call waiting = Objects.requireNonNull(call);
    replyBytes += reply.length();
    waiting.hold(reply.length());
    return replyBytes <= MAX_REPLY_BYTES && !waiting.isAbandoned();
  }

  boolean awaitsOnePart() {
    return partsOut == 1;
  }

  void partEnded() {
    if (--partsOut == 0) {
      Call answered = Objects.requireNonNull(call);
      answered.hold(-replyBytes);
      answered.answer(this);
      owner.giveBack(this);
    }
  }

  /** Joins the replies of the parts. */
  @Override
  public void writeTo(Output out) {
    if (writeErrorIfAny(out)) {
      return;
    }
    switch (routing) {
      case SPLIT_VALUES -> dialect.joinValues(this, out);
      case SPLIT_SUM -> {
        long sum = 0;
        for (int i = 0; i < parts.size(); i++) {
          sum += parts.get(i).reply().integer();
        }
        Resp.integer(out, sum);
      }
      default -> parts.get(0).reply().writeTo(out);
    }
  }

  private boolean writeErrorIfAny(Output out) {
    if (replyBytes > MAX_REPLY_BYTES) {
      dialect.protocol().writeReplyTooLarge(out, MAX_REPLY_BYTES);
      return true;
    }
    boolean mayMiss = lane.isCache() && routing == Routing.SPLIT_VALUES;
    for (int i = 0; i < parts.size(); i++) {
      Part part = parts.get(i);
      String failure = part.failure();
      if (failure != null && !mayMiss) {
        dialect.protocol().writeError(out, failure);
        return true;
      }
      if (failure == null && part.reply().isError()) {
        part.reply().writeTo(out);
        return true;
      }
    }
    return false;
  }

  void release() {
    call = null;
    parts.clear();
    requestCopy.clear();
  }

  int heldBytes() {
    return requestCopy.capacity() + Integer.BYTES * (partOfKey.length + keySpans.length);
  }
}
