package dev.ringway.router;

import dev.ringway.pool.ReplyListener;
import dev.ringway.protocol.Output;
import dev.ringway.protocol.Reply;
import dev.ringway.protocol.Request;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One server's share of a {@link Scatter}: some of its keys, and then that server's reply. */
final class Part implements ReplyListener {
  private final Output storage = new Output();
  private final Reply copy = new Reply();
  private Reply reply = copy;
  private @Nullable Scatter<?> scatter;
  private int server;

  /** Indexes among the keys of the whole request. */
  private int[] keys = new int[16];

  private int keyCount;
  private int elements;
  private int nextElement;
  private @Nullable String failure;
  private @Nullable Sample samples;

  void begin(Scatter<?> whole, int toServer) {
    scatter = whole;
    server = toServer;
    keyCount = 0;
    elements = 0;
    nextElement = 0;
    failure = null;
    samples = null;
  }

  int server() {
    return server;
  }

  void addKey(int key) {
    if (keyCount == keys.length) {
      keys = Arrays.copyOf(keys, 2 * keyCount);
    }
    keys[keyCount++] = key;
  }

  /** Lets the sample of the key that was added last learn of the reply. */
  void follow(Sample sample) {
    sample.place = keyCount - 1;
    sample.next = samples;
    samples = sample;
  }

  int keys() {
    return keyCount;
  }

  int key(int index) {
    return keys[index];
  }

  /** Writes this part's keys of a memcached request, each after a space. */
  void writeKeys(Request whole, Output out) {
    for (int i = 0; i < keyCount; i++) {
      whole.writeSpaceAndWord(whole.keyArgument(keys[i]), out);
    }
  }

  @Override
  public void replied(Reply arrived) {
    Scatter<?> whole = Objects.requireNonNull(scatter);
    whole.meter().replied(whole.lookup(), keyCount, samples, arrived);
    if (whole.takes(arrived)) {
      elements = arrived.elements();
      if (whole.awaitsOnePart()) {
        // The join follows at once, while the reply is still lent.
        reply = arrived;
      } else {
        keep(arrived);
      }
    }
    whole.partEnded();
  }

  private void keep(Reply arrived) {
    try {
      copy.copy(arrived, storage);
    } catch (OutOfMemoryError full) {
      elements = 0;
      failure = "the router is out of memory; ask for less at once, or give it more with -Xmx";
    }
  }

  @Override
  public void failed(String reason) {
    failure = reason;
    Scatter<?> whole = Objects.requireNonNull(scatter);
    whole.meter().failed(whole.lookup(), keyCount, samples);
    whole.partEnded();
  }

  /** Why there is no reply, or null if there is one. */
  @Nullable String failure() {
    return failure;
  }

  Reply reply() {
    return reply;
  }

  /** Whether the reply has an element for every key. */
  boolean isFull() {
    return elements == keyCount;
  }

  boolean hasElement() {
    return nextElement < elements;
  }

  boolean nextElementIsValueOf(byte[] key, int offset, int length) {
    return reply.isValueOf(nextElement, key, offset, length);
  }

  /** Writes the next element of the reply, and moves on. */
  void writeElement(Output out) {
    int start = reply.elementStart(nextElement++);
    out.write(reply.bytes(), start, reply.elementStart(nextElement) - start);
  }

  void release() {
    scatter = null;
    reply = copy;
    copy.release();
    storage.clear();
  }

  int heldBytes() {
    return storage.capacity() + Integer.BYTES * keys.length;
  }
}
