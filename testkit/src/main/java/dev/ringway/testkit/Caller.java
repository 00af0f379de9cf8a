package dev.ringway.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.List;

/**
 * A client on a {@link Host}, for the servers of {@link Host#respond}. A JVM cannot open sockets in
 * another namespace, so a small Python program holds them. What the network refuses or loses is
 * thrown as an {@link UncheckedIOException}.
 */
public final class Caller implements AutoCloseable {
  /** Who answered, and the client's address as that server saw it. */
  public record Answer(String server, String client) {}

  private final Process process;
  private final PrintStream orders;
  private final BufferedReader results;

  public Caller(Host host) {
    process = Children.start(host.inside(script("call")).redirectError(Redirect.INHERIT));
    orders = new PrintStream(process.getOutputStream(), true, UTF_8);
    results = process.inputReader(UTF_8);
  }

  static ProcessBuilder script(String... args) {
    String source =
        Unchecked.io(
            () -> {
              try (InputStream in = requireNonNull(Caller.class.getResourceAsStream("peer.py"))) {
                return new String(in.readAllBytes(), UTF_8);
              }
            });
    String python = Programs.require("python3").toString();
    ProcessBuilder command = new ProcessBuilder(python, "-IS", "-uc", source);
    command.command().addAll(List.of(args));
    return command;
  }

  /** Opens a flow over "tcp" or "udp" from any address and port. */
  public Flow open(String protocol, String address, int port) {
    return open(protocol, address, port, "", 0);
  }

  public Flow open(String protocol, String address, int port, String fromAddress, int fromPort) {
    return new Flow(order("open", protocol, address, "" + port, fromAddress, "" + fromPort));
  }

  private synchronized String order(String... words) {
    orders.println(String.join(",", words));
    String result = requireNonNull(Unchecked.io(results::readLine), "the caller has ended");
    if (result.startsWith("!")) {
      throw new UncheckedIOException(new IOException(result.substring(1)));
    }
    return result;
  }

  @Override
  public void close() {
    Children.kill(process);
  }

  /** A TCP connection, or a connected UDP socket. */
  public final class Flow implements AutoCloseable {
    private final String id;

    private Flow(String id) {
      this.id = id;
    }

    public Answer ask() {
      return ask(1);
    }

    /** Sends a question of this many bytes. */
    public Answer ask(int bytes) {
      String[] words = order("ask", id, "" + bytes).split(" ", -1);
      return new Answer(words[0], words[1]);
    }

    /** Asks for this many bytes. They stall, once the buffers are full, until they are read. */
    public void request(long bytes) {
      order("request", id, "" + bytes);
    }

    /** Reads this many bytes of what was requested, and returns how many came. */
    public long read(long bytes) {
      return Long.parseLong(order("read", id, "" + bytes));
    }

    /** Sends a FIN, and goes on reading. */
    public void shutdownOutput() {
      order("shutdown", id);
    }

    @Override
    public void close() {
      order("close", id);
    }
  }
}
