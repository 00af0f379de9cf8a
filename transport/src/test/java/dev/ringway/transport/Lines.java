package dev.ringway.transport;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.concurrent.atomic.AtomicInteger;

/** Echoes lines, except for a few words that it obeys. */
final class Lines implements Session {
  static final String BIG = "x".repeat(100_000);

  private final Connection client;
  private final AtomicInteger linesServed;

  Lines(Connection client, AtomicInteger linesServed) {
    this.linesServed = linesServed;
    this.client = client;
  }

  @Override
  public int received(byte[] bytes, int from, int to) {
    int start = from;
    for (int at = from; at < to && !client.isCongested(); at++) {
      if (bytes[at] == '\n') {
        String line = new String(bytes, start, at - start, ISO_8859_1).strip();
        start = at + 1;
        linesServed.incrementAndGet();
        switch (line) {
          case "skip" -> start += BIG.length();
          case "throw" -> throw new IllegalStateException("planted by the test");
          default -> send(line.equals("big") ? BIG : line);
        }
        at = start - 1;
      }
    }
    return start;
  }

  @Override
  public void inputEnded() {
    client.finish();
  }

  @Override
  public void refused(String reason) {
    send(reason);
  }

  private void send(String line) {
    client.send((line + "\r\n").getBytes(ISO_8859_1), 0, line.length() + 2);
  }
}
