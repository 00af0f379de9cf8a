package dev.ringway.benchmarks.web;

import dev.ringway.benchmarks.load.BadReplyException;
import dev.ringway.testkit.Wire;
import java.util.Locale;

/**
 * A 200 over HTTP/1.1. It is read by hand because no HTTP client tells its size on the wire.
 *
 * @param bytes of the head and the body
 */
record Reply(String body, int bytes) {
  private static final String LENGTH = "content-length:";
  private static final int CRLF = 2;

  /** Sends the request that wrk would. */
  static void ask(Wire wire, int port, String path) {
    wire.send("GET " + path + " HTTP/1.1\r\nHost: 127.0.0.1:" + port + "\r\n\r\n");
  }

  static Reply read(Wire wire) {
    String line = wire.readLine();
    if (!line.startsWith("HTTP/1.1 200 ")) {
      throw new BadReplyException("the reply was " + line);
    }
    int headBytes = CRLF;
    int bodyBytes = 0;
    for (; !line.isEmpty(); line = wire.readLine()) {
      headBytes += line.length() + CRLF;
      if (line.toLowerCase(Locale.ROOT).startsWith(LENGTH)) {
        bodyBytes = Integer.parseInt(line.substring(LENGTH.length()).strip());
      }
    }
    return new Reply(wire.read(bodyBytes), headBytes + bodyBytes);
  }
}
