package dev.ringway.node.restart;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * The first frame. Numbers take 8 bytes, and a text is its length in 4 and then UTF-8. A reader
 * ignores what follows the fields that it knows.
 *
 * @param run whose data this is
 * @param marker the text of the ring's marker, or empty
 * @param flushAt when a delayed flush is due, or {@link Long#MAX_VALUE}
 * @param memoryBytes the node's limit
 * @param items about how many follow; with {@code bytes}, only a hint
 */
record SnapshotHeader(
    String address,
    String run,
    String marker,
    Moment saved,
    long flushAt,
    long memoryBytes,
    long items,
    long bytes) {

  void writeTo(Frames.Writer frames) {
    List<byte[]> texts =
        Stream.of(address, run, marker, saved.boot()).map(text -> text.getBytes(UTF_8)).toList();
    long[] numbers = {saved.wallMillis(), saved.steadyMillis(), flushAt, memoryBytes, items, bytes};
    int size = texts.stream().mapToInt(text -> Integer.BYTES + text.length).sum();
    ByteBuffer out = ByteBuffer.allocate(size + numbers.length * Long.BYTES);
    texts.forEach(text -> out.putInt(text.length).put(text));
    Arrays.stream(numbers).forEach(out::putLong);
    frames.write(out.array(), out.position());
  }

  static SnapshotHeader readFrom(Frames.Reader frames) {
    ByteBuffer in = frames.next(ByteBuffer.allocate(0));
    try {
      String address = text(in);
      String run = text(in);
      String marker = text(in);
      String boot = text(in);
      Moment saved = new Moment(in.getLong(), boot, in.getLong());
      return new SnapshotHeader(
          address, run, marker, saved, in.getLong(), in.getLong(), in.getLong(), in.getLong());
    } catch (BufferUnderflowException | IndexOutOfBoundsException e) {
      throw Unusable.damaged("its header is incomplete");
    }
  }

  private static String text(ByteBuffer in) {
    int length = in.getInt();
    ByteBuffer text = in.slice(in.position(), length);
    in.position(in.position() + length);
    return UTF_8.decode(text).toString();
  }
}
