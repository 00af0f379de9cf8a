package dev.ringway.pool;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.ringway.protocol.KeyList;
import dev.ringway.protocol.Message;
import dev.ringway.protocol.Output;
import dev.ringway.protocol.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;

/**
 * Consecutive memcached gets on one link, sent as one. memcached makes a system call for each get
 * that it answers, so this spares it, and the thread that reads its replies, most of their work.
 */
final class MergedGet implements Message, ReplyListener {
  private static final int MAX_KEYS = 128;
  private static final byte[] GET = "get".getBytes(US_ASCII);

  private final Consumer<MergedGet> whenDone;
  private final IntConsumer whenAnswered;
  private final Output keyText = new Output();
  private final List<ReplyListener> listeners = new ArrayList<>();
  private final int[] keysOfListener = new int[MAX_KEYS];
  private final Reply share = new Reply();
  private int keys;

  /** While a reply is dealt out: its next value, and the space before the next key. */
  private int nextValue;

  private int nextKey;

  /** {@code whenAnswered} learns for how many requests beyond one a reply stands. */
  MergedGet(Consumer<MergedGet> whenDone, IntConsumer whenAnswered) {
    this.whenAnswered = whenAnswered;
    this.whenDone = whenDone;
  }

  boolean hasRoomFor(KeyList more) {
    return keys == 0 || keys + more.keys() <= MAX_KEYS;
  }

  void add(KeyList more, ReplyListener listener) {
    keyText.writeWhole(more::writeKeys);
    keysOfListener[listeners.size()] = more.keys();
    listeners.add(listener);
    keys += more.keys();
  }

  /** How many requests a listener in a pipeline stands for. */
  static int requestsOf(ReplyListener listener) {
    return listener instanceof MergedGet get ? get.listeners.size() : 1;
  }

  int keyBytes() {
    return keyText.size();
  }

  @Override
  public void writeTo(Output out) {
    out.write(GET);
    out.write(keyText.bytes(), 0, keyText.size());
    out.endLine();
  }

  @Override
  public void replied(Reply reply) {
    whenAnswered.accept(listeners.size() - 1);
    nextValue = 0;
    nextKey = 0;
    for (int i = 0; i < listeners.size(); i++) {
      boolean takesWhole = reply.isError() || listeners.size() == 1;
      listeners.get(i).replied(takesWhole ? reply : nextShare(reply, keysOfListener[i]));
    }
    done();
  }

  private Reply nextShare(Reply reply, int askedFor) {
    int first = nextValue;
    if (reply.elements() == keys) {
      nextValue += askedFor;
    } else {
      for (int i = 0; i < askedFor; i++) {
        passKey(reply);
      }
    }
    share.selectValues(reply, first, nextValue);
    return share;
  }

  /** Values come in the order of the keys, with the misses left out. */
  private void passKey(Reply reply) {
    byte[] text = keyText.bytes();
    int start = ++nextKey;
    while (nextKey < keyText.size() && text[nextKey] != ' ') {
      nextKey++;
    }
    if (nextValue < reply.elements() && reply.isValueOf(nextValue, text, start, nextKey - start)) {
      nextValue++;
    }
  }

  @Override
  public void failed(String reason) {
    listeners.forEach(listener -> listener.failed(reason));
    done();
  }

  private void done() {
    listeners.clear();
    keyText.clear();
    share.release();
    keys = 0;
    whenDone.accept(this);
  }
}
