package dev.ringway.edge;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.ByteBuffer;

/** An HTTP/2 client that sends the frames that a test names, and minds no rule. */
record Frames(Peer peer) {
  static final int DATA = 0;
  static final int HEADERS = 1;
  static final int RESET = 3;
  static final int SETTINGS = 4;
  static final int GO_AWAY = 7;
  static final int WINDOW_UPDATE = 8;
  static final int END_STREAM = 1;
  static final int END_HEADERS = 4;

  record Frame(int type, int flags, int stream, String payload) {
    int intAt(int offset) {
      return ByteBuffer.wrap(payload.getBytes(ISO_8859_1)).getInt(offset);
    }
  }

  static Frames over(Peer peer) throws IOException {
    return new Frames(peer.send("PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n" + frame(SETTINGS, 0, 0, "")));
  }

  static String int32(int value) {
    return new String(ByteBuffer.allocate(4).putInt(value).array(), ISO_8859_1);
  }

  static String frame(int type, int flags, int stream, String payload) {
    return int32(payload.length() << 8 | type) + (char) flags + int32(stream) + payload;
  }

  /** Names and values alternate, and are short. */
  static String head(int stream, boolean last, String method, String path, String... more) {
    StringBuilder block = new StringBuilder();
    literals(block, ":method", method, ":scheme", "http", ":authority", "site.test", ":path", path);
    literals(block, more);
    return frame(HEADERS, END_HEADERS | (last ? END_STREAM : 0), stream, block.toString());
  }

  private static void literals(StringBuilder block, String... texts) {
    for (int i = 0; i < texts.length; i++) {
      block.append(i % 2 == 0 ? "\0" : "").append((char) texts[i].length()).append(texts[i]);
    }
  }

  Frames send(String frames) throws IOException {
    peer.send(frames);
    return this;
  }

  /** Passes over frames of other types. */
  Frame next(int type) throws IOException {
    while (true) {
      ByteBuffer start = ByteBuffer.wrap(peer.read(9).getBytes(ISO_8859_1));
      int first = start.getInt();
      Frame frame = new Frame(first & 0xff, start.get(), start.getInt(), peer.read(first >>> 8));
      if (frame.type() == type) {
        return frame;
      }
    }
  }
}
