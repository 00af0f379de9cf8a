package dev.ringway.handover.survey;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ringway.pool.PoolAccess;
import dev.ringway.protocol.Figures;
import dev.ringway.protocol.Output;
import dev.ringway.protocol.Protocol;
import dev.ringway.ring.Server;
import dev.ringway.transport.Loop;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** One connection in memcached's text protocol. */
final class TextLink implements AutoCloseable {
  private static final String STAT = "STAT ";

  private final Pipe pipe;
  private long bytesSent;

  TextLink(Server server, PoolAccess access, Loop loop) {
    pipe = new Pipe(server, access.tls(), loop, Waits.PATIENCE);
    try {
      LogIn.perform(pipe, Protocol.MEMCACHED, access, this::readLine);
      String version = ask("version");
      if (!version.startsWith("VERSION ")) {
        throw new AccessException(
            "it does not speak the memcached protocol, but answered "
                + AccessException.quote(version));
      }
    } catch (RuntimeException failure) {
      close();
      throw failure;
    }
  }

  Pipe pipe() {
    return pipe;
  }

  long bytesSent() {
    return bytesSent;
  }

  void send(String request) {
    Output out = new Output();
    out.write(request);
    out.endLine();
    bytesSent += out.size();
    pipe.send(out);
  }

  /** Returns the first line of the reply. */
  String ask(String request) {
    send(request);
    return readLine();
  }

  /** Asks for {@code stats}, or one of its kinds. */
  Figures stats(String request) {
    List<String> lines = new ArrayList<>();
    for (String line = ask(request); !line.equals("END"); line = readLine()) {
      if (!line.startsWith(STAT)) {
        throw refused(request, line);
      }
      lines.add(line);
    }
    return Figures.ofLines(lines.stream());
  }

  /** Returns the value of a key, or the empty string. */
  String get(String key) {
    String head = ask("get " + key);
    if (head.equals("END")) {
      return "";
    }
    if (!head.matches("VALUE \\S+ [0-9]+ [0-9]{1,9}")) {
      throw refused("get", head);
    }
    int length = Integer.parseInt(head.substring(head.lastIndexOf(' ') + 1));
    while (pipe.to() - pipe.from() < length) {
      pipe.readMore(Waits.PATIENCE);
    }
    String value = take(length);
    readLine();
    readLine();
    return value;
  }

  /** Waits for a whole line at the start of the pipe's input, and returns its length. */
  int awaitLine(Duration patience) {
    int length = 0;
    do {
      if (pipe.from() + length == pipe.to()) {
        pipe.readMore(patience);
      }
    } while (pipe.bytes()[pipe.from() + length++] != '\n');
    return length;
  }

  String readLine() {
    return take(awaitLine(Waits.PATIENCE)).strip();
  }

  private String take(int length) {
    String text = new String(pipe.bytes(), pipe.from(), length, UTF_8);
    pipe.use(length);
    return text;
  }

  AccessException refused(String request, String reply) {
    close();
    return new AccessException(
        "it refused '%s' with %s".formatted(request, AccessException.quote(reply)));
  }

  @Override
  public void close() {
    pipe.close();
  }
}
