package dev.ringway.pool;

import dev.ringway.protocol.KeyList;
import dev.ringway.protocol.MemcachedRequest;
import dev.ringway.protocol.Message;
import dev.ringway.protocol.Output;
import dev.ringway.protocol.Reply;
import java.util.ArrayDeque;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** The requests of one link that have not left yet, as bytes, with consecutive gets merged. */
final class Outbox {
  private static final int KEPT_GETS = 64;

  /** Above this, merging saves nothing, and a merged reply could pass the server's limit. */
  private static final int LARGE_VALUE_BYTES = 32 * 1024;

  private final Waiting waiting;
  private final CasTokens tokens;
  private final IntConsumer alsoAnswered;
  private final Output bytes = new Output();
  private final ArrayDeque<MergedGet> spareGets = new ArrayDeque<>();

  /** The newest request, if it is a get that may still take more keys. */
  private @Nullable MergedGet openGet;

  private boolean valuesAreLarge;

  /** {@code alsoAnswered} learns of the requests that share a reply with another. */
  Outbox(Waiting waiting, CasTokens tokens, IntConsumer alsoAnswered) {
    this.alsoAnswered = alsoAnswered;
    this.waiting = waiting;
    this.tokens = tokens;
  }

  void add(KeyList request, ReplyListener listener) {
    if (request.isPlainGet()) {
      addGet(request, listener);
    } else if (request instanceof MemcachedRequest whole && whole.command().mayHaveTokens()) {
      addOwn(
          whole.givesToken() ? out -> tokens.writeWithGaps(whole, out) : whole,
          whole.asksForMetaToken() ? new CasTokens.MetaClient(listener) : listener);
    } else {
      addOwn(request, listener);
    }
  }

  void addOwn(Message request, ReplyListener listener) {
    sealed().writeWhole(request);
    waiting.add(listener);
  }

  private void addGet(KeyList keys, ReplyListener listener) {
    MergedGet get = openGet;
    if (get == null || valuesAreLarge || !get.hasRoomFor(keys)) {
      sealed();
      get = spareGets.isEmpty() ? new MergedGet(this::keep, alsoAnswered) : spareGets.removeLast();
      waiting.add(get);
      openGet = get;
    }
    get.add(keys, listener);
  }

  /** Lets the size of the values that come back decide whether gets are merged. */
  void noteSizeOf(Reply reply) {
    if (reply.elements() > 0) {
      valuesAreLarge = reply.length() > (long) LARGE_VALUE_BYTES * reply.elements();
    }
  }

  int size() {
    return bytes.size();
  }

  /** With the keys of a get that is still open. */
  int sizeWithOpenGet() {
    return bytes.size() + (openGet == null ? 0 : openGet.keyBytes());
  }

  /** All unsent bytes, for the caller to send or drop. */
  Output sealed() {
    if (openGet != null) {
      bytes.writeWhole(openGet);
      openGet = null;
    }
    return bytes;
  }

  private void keep(MergedGet used) {
    if (spareGets.size() < KEPT_GETS) {
      spareGets.addLast(used);
    }
  }
}
