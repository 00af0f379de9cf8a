package dev.ringway.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A view of one request in the bytes that brought it, valid while they are. A parser fills the same
 * object again and again. Argument 0 is the command's name.
 */
public abstract class Request implements KeyList {
  public static final int MAX_ARGUMENTS = 1 << 21;
  public static final int MAX_VALUE_BYTES = 512 << 20;

  private static final int FIRST_ARGUMENTS = 8;
  private static final int KEPT_ARGUMENTS = 1024;
  private static final int QUOTED_BYTES = 128;
  private static final byte[] NONE = {};

  private byte[] bytes = NONE;
  private int start;
  private int end;

  /** The offset and the length of each argument. */
  private int[] spans = new int[2 * FIRST_ARGUMENTS];

  private int arguments;
  private int firstKey;
  private int keyStep;
  private int keys;
  private @Nullable String refusal;
  private boolean endsConnection;

  Request() {}

  /** How the command travels. Not for a refused request. */
  public abstract Routing routing();

  /** Whether the client asked not to be answered, not even with an error. */
  public abstract boolean isSilent();

  /** Whether it replaces or deletes the values of its keys, whatever they are. */
  public abstract boolean overwrites();

  /** The argument of a key that the command writes to and {@link #keys} leaves out, or 0. */
  public int destination() {
    return 0;
  }

  public final byte[] bytes() {
    return bytes;
  }

  public final int start() {
    return start;
  }

  /** Where the next request begins. For a refused one, this may be beyond what has arrived. */
  public final int end() {
    return end;
  }

  public final int arguments() {
    return arguments;
  }

  public final int offset(int argument) {
    return spans[2 * argument];
  }

  public final int length(int argument) {
    return spans[2 * argument + 1];
  }

  @Override
  public final int keys() {
    return keys;
  }

  @Override
  public final Request whole() {
    return this;
  }

  @Override
  public final int keyArgument(int key) {
    return firstKey + key * keyStep;
  }

  /** Arguments from one key to the next: 2 where each key has a value. */
  public final int keyStep() {
    return keyStep;
  }

  /** The whole error line for a request that cannot run, or null. */
  public final @Nullable String refusal() {
    return refusal;
  }

  /** Whether the refusal leaves no way to tell where the next request begins. */
  public final boolean endsConnection() {
    return endsConnection;
  }

  /** Whether an argument is this upper-case word, in any letter case. */
  public final boolean is(int argument, String word) {
    if (length(argument) != word.length()) {
      return false;
    }
    int offset = offset(argument);
    for (int i = 0; i < word.length(); i++) {
      if (Character.toUpperCase((char) bytes[offset + i]) != word.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  /** The beginning of an argument, for a message. */
  public final String quote(int argument) {
    return new String(bytes, offset(argument), Math.min(length(argument), QUOTED_BYTES), UTF_8);
  }

  public final byte[] copyOf(int argument) {
    return Arrays.copyOfRange(bytes, offset(argument), offset(argument) + length(argument));
  }

  /** Bytes that parse to the same request. */
  public byte[] copyOfWhole() {
    return Arrays.copyOfRange(bytes, start, end);
  }

  public final void writeArgument(int argument, Output out) {
    out.write(bytes, offset(argument), length(argument));
  }

  /** For any word of a memcached request but the first, since a space stands before it there. */
  public final void writeSpaceAndWord(int argument, Output out) {
    out.write(bytes, offset(argument) - 1, length(argument) + 1);
  }

  @Override
  public final void writeKeys(Output out) {
    for (int key = 0; key < keys; key++) {
      writeSpaceAndWord(keyArgument(key), out);
    }
  }

  /** Lets go of the bytes, and of what a huge request made this view grow to. */
  public final void release() {
    bytes = NONE;
    if (spans.length > 2 * KEPT_ARGUMENTS) {
      spans = new int[2 * FIRST_ARGUMENTS];
    }
  }

  final void begin(byte[] source, int from) {
    bytes = source;
    start = from;
    arguments = 0;
    keys = 0;
    refusal = null;
    endsConnection = false;
  }

  final void addArgument(int offset, int length) {
    int at = 2 * arguments++;
    if (at == spans.length) {
      spans = Arrays.copyOf(spans, 2 * at);
    }
    spans[at] = offset;
    spans[at + 1] = length;
  }

  /**
   * Turns the view to a copy of its first bytes, in which one argument is replaced by something no
   * longer. {@link #start} and {@link #end} stay positions in the input.
   */
  final void replaceInCopy(int argument, byte[] replacement, int copiedBytes) {
    bytes = Arrays.copyOfRange(bytes, start, start + copiedBytes);
    for (int each = 0; each < arguments; each++) {
      spans[2 * each] -= start;
    }
    System.arraycopy(replacement, 0, bytes, offset(argument), replacement.length);
    spans[2 * argument + 1] = replacement.length;
  }

  final void dropLastArgument() {
    arguments--;
  }

  final void endAt(int index) {
    end = index;
  }

  final void setKeys(int first, int count, int step) {
    firstKey = first;
    keys = count;
    keyStep = step;
  }

  final void refuse(String errorLine) {
    refusal = errorLine;
    keys = 0;
  }

  final void refuseAndClose(String errorLine, int to) {
    refuse(errorLine);
    end = to;
    endsConnection = true;
  }
}
