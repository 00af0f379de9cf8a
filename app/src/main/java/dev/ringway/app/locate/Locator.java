package dev.ringway.app.locate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ringway.app.admin.Json;
import dev.ringway.app.cli.Output;
import dev.ringway.app.input.Origin;
import dev.ringway.ring.Ring;
import dev.ringway.ring.Server;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** Prints the owner of each line of a stream. Keys are bytes, and are never decoded. */
final class Locator {
  private static final int MAX_LINE_BYTES = 1 << 20;
  private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);

  /** {@code key} is null unless the bytes are UTF-8. */
  record Located(@Nullable String key, String keyBase64, String server, String address) {}

  private final Ring ring;
  private final OutputStream out;
  private final boolean writesJson;
  private final byte[][] lineEndings;
  private final byte[] buffer = new byte[MAX_LINE_BYTES];
  private long lines;

  Locator(Ring ring, OutputStream out, boolean writesJson) {
    this.writesJson = writesJson;
    this.ring = ring;
    this.out = new BufferedOutputStream(out, 1 << 16);
    lineEndings =
        ring.servers().stream()
            .map(server -> ("\t" + server.label() + "\n").getBytes(UTF_8))
            .toArray(byte[][]::new);
  }

  void locateAll(InputStream in) throws IOException {
    int held = 0;
    for (int read; (read = in.read(buffer, held, buffer.length - held)) >= 0; ) {
      held = locateWholeLines(held, held + read);
      out.flush(); // Someone may be typing keys, or waiting for each answer.
      if (held == buffer.length) {
        throw new Origin("standard input, line " + (lines + 1))
            .problem("the line is 1 MiB or longer; give one key a line");
      }
    }
    locate(0, held);
    out.flush();
  }

  /** Moves the unfinished last line to the front of the buffer, and returns its length. */
  private int locateWholeLines(int unseen, int end) throws IOException {
    int start = 0;
    for (int at = unseen; at < end; at++) {
      if (buffer[at] == '\n') {
        locate(start, at);
        start = at + 1;
      }
    }
    System.arraycopy(buffer, start, buffer, 0, end - start);
    return end - start;
  }

  private void locate(int lineStart, int lineEnd) throws IOException {
    int start = lines++ == 0 && hasByteOrderMark(lineEnd) ? BYTE_ORDER_MARK.length : lineStart;
    int end = lineEnd > start && buffer[lineEnd - 1] == '\r' ? lineEnd - 1 : lineEnd;
    if (start < end && writesJson) {
      writeJson(Arrays.copyOfRange(buffer, start, end));
    } else if (start < end) {
      out.write(buffer, start, end - start);
      out.write(lineEndings[ring.ownerOf(buffer, start, end - start)]);
    }
  }

  private void writeJson(byte[] key) throws IOException {
    Server owner = ring.servers().get(ring.ownerOf(key, 0, key.length));
    String text = new String(key, UTF_8);
    Located located =
        new Located(
            Arrays.equals(text.getBytes(UTF_8), key) ? text : null,
            Base64.getEncoder().encodeToString(key),
            owner.label(),
            owner.address());
    out.write(Output.inAscii(Json.write(located)).getBytes(UTF_8));
  }

  private boolean hasByteOrderMark(int end) {
    int length = BYTE_ORDER_MARK.length;
    return Arrays.equals(buffer, 0, Math.min(end, length), BYTE_ORDER_MARK, 0, length);
  }
}
