package dev.ringway.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/**
 * A view of one whole reply in the bytes that brought it. Its elements are the values of a
 * memcached read, each with its VALUE line, or the members of a RESP array.
 */
public final class Reply implements Message {
  private static final int FIRST_ELEMENTS = 64;
  private static final int KEPT_ELEMENTS = 4096;
  private static final byte[] NONE = {};

  private byte[] bytes = NONE;
  private int start;
  private int length;
  private boolean error;

  /** Set for some of the values of a larger reply, whose END is not among these bytes. */
  private boolean lacksEnd;

  /** Counted from {@link #start}: element i lies between bounds i and i + 1. */
  private int[] bounds = new int[FIRST_ELEMENTS];

  private int elements;

  public byte[] bytes() {
    return bytes;
  }

  public int start() {
    return start;
  }

  public int length() {
    return length;
  }

  public boolean isError() {
    return error;
  }

  public int elements() {
    return elements;
  }

  /** Where an element begins in {@link #bytes}; one past the last gives where that one ends. */
  public int elementStart(int element) {
    return start + bounds[element];
  }

  /** Whether an element of a memcached reply is the value of this key. */
  public boolean isValueOf(int element, byte[] key, int offset, int keyLength) {
    int name = elementStart(element) + Memcached.VALUE.length;
    return name + keyLength < elementStart(element + 1)
        && bytes[name + keyLength] == ' '
        && Arrays.equals(bytes, name, name + keyLength, key, offset, offset + keyLength);
  }

  /** Scans one whole RESP reply into a view that has its own copy of the bytes. */
  public static Reply ofResp(Message reply) {
    Output copy = new Output();
    reply.writeTo(copy);
    return ofResp(copy.bytes(), 0, copy.size());
  }

  private static Reply ofResp(byte[] bytes, int from, int to) {
    Reply reply = new Reply();
    if (!new RespReplyScanner().scan(bytes, from, to, reply)) {
      throw new ReplyScanner.Malformed(Protocol.RESP);
    }
    return reply;
  }

  /** A view of one member of a RESP array, in the same bytes. */
  public Reply respElement(int element) {
    return ofResp(bytes, elementStart(element), elementStart(element + 1));
  }

  /** Whether it is a nil of either version of RESP. */
  public boolean isNil() {
    return isNilAt(start);
  }

  /** Whether this member of a RESP array is a nil. */
  public boolean isNil(int element) {
    return isNilAt(elementStart(element));
  }

  private boolean isNilAt(int at) {
    return bytes[at] == '_' || (bytes[at + 1] == '-' && (bytes[at] == '$' || bytes[at] == '*'));
  }

  /** The number in a RESP integer reply. */
  public long integer() {
    return Decimals.parseSigned(bytes, start + 1, length - 3);
  }

  @Override
  public void writeTo(Output out) {
    out.write(bytes, start, length);
    if (lacksEnd) {
      Memcached.Status.END.writeTo(out);
    }
  }

  /** Makes this the reply to a get that found these values of a larger memcached reply. */
  public void selectValues(Reply whole, int first, int end) {
    int from = whole.elementStart(first);
    begin(0);
    for (int element = first + 1; element <= end; element++) {
      endElement(whole.elementStart(element) - from);
    }
    complete(whole.bytes, from, whole.elementStart(end), /* isError= */ false);
    lacksEnd = true;
  }

  /** Makes this a view of a copy of {@code other}, kept in {@code storage}. */
  public void copy(Reply other, Output storage) {
    start = storage.size();
    other.writeTo(storage);
    bytes = storage.bytes();
    length = storage.size() - start;
    error = other.error;
    elements = other.elements;
    if (bounds.length <= elements) {
      bounds = new int[2 * elements];
    }
    System.arraycopy(other.bounds, 0, bounds, 0, elements + 1);
  }

  /** Lets go of the bytes, and of what a huge reply made this view grow to. */
  public void release() {
    bytes = NONE;
    if (bounds.length > KEPT_ELEMENTS && length > 0) {
      bounds = new int[FIRST_ELEMENTS];
    }
  }

  @Override
  public String toString() {
    return new String(bytes, start, length, UTF_8).strip();
  }

  void begin(int firstElement) {
    length = 0;
    elements = 0;
    bounds[0] = firstElement;
  }

  void endElement(int end) {
    if (++elements == bounds.length) {
      bounds = Arrays.copyOf(bounds, 2 * elements);
    }
    bounds[elements] = end;
  }

  void complete(byte[] source, int from, int to, boolean isError) {
    bytes = source;
    start = from;
    length = to - from;
    error = isError;
    lacksEnd = false;
  }
}
