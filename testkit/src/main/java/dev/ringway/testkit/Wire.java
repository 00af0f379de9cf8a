package dev.ringway.testkit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.net.StandardSocketOptions;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import javax.net.ssl.SSLContext;

/**
 * A blocking client that hides nothing of the protocol. Each character of a string is one byte
 * (ISO-8859-1). A failure is an {@link UncheckedIOException}, also after ten seconds of silence.
 */
public final class Wire implements AutoCloseable {
  private static final String CRLF = "\r\n";

  /** The first words of memcached lines that more of the same reply follows. */
  private static final Set<String> CONTINUED = Set.of("VALUE", "STAT", "ITEM");

  private final Duct duct;
  private final InputStream in;

  private Wire(SocketChannel socket) throws IOException {
    this(new TimedChannel(socket));
  }

  private Wire(Duct duct) {
    this.duct = duct;
    this.in = new BufferedInputStream(duct);
  }

  /** Connects to a loopback port with TLS. The handshake is part of the first read or write. */
  public static Wire to(int port, SSLContext tls) {
    return Unchecked.io(() -> new Wire(new TlsDuct(port, tls)));
  }

  /** Connects to a loopback port. */
  public static Wire to(int port) {
    InetSocketAddress address = new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
    return Unchecked.io(
        () ->
            new Wire(
                SocketChannel.open(address).setOption(StandardSocketOptions.TCP_NODELAY, true)));
  }

  /** Connects to a Unix socket. */
  public static Wire to(Path unixSocket) {
    return Unchecked.io(() -> new Wire(SocketChannel.open(UnixDomainSocketAddress.of(unixSocket))));
  }

  /** Waits for a connection, for a test that plays the server. */
  public static Wire acceptedBy(ServerSocketChannel listener) {
    return Unchecked.io(() -> new Wire(listener.accept()));
  }

  /** Encodes a RESP command. */
  public static String resp(String... args) {
    StringBuilder command = new StringBuilder("*").append(args.length).append(CRLF);
    for (String arg : args) {
      command.append('$').append(arg.length()).append(CRLF).append(arg).append(CRLF);
    }
    return command.toString();
  }

  /** Sets how long a read or write waits for the peer, and returns this client. */
  public Wire withTimeout(Duration timeout) {
    Unchecked.run(() -> duct.timeout(timeout));
    return this;
  }

  public void send(String raw) {
    send(raw.getBytes(ISO_8859_1));
  }

  public void send(byte[] raw) {
    Unchecked.run(() -> duct.write(raw));
  }

  /** Tells the peer that nothing more will be sent. Replies can still be read. */
  public void shutdownOutput() {
    Unchecked.run(duct::shutdownOutput);
  }

  /** Reads up to the next CRLF, and returns the line without it. */
  public String readLine() {
    StringBuilder line = new StringBuilder();
    while (line.indexOf(CRLF, line.length() - CRLF.length()) < 0) {
      int next = Unchecked.io(in::read);
      if (next < 0) {
        throw closedAfter(line);
      }
      line.append((char) next);
    }
    return line.substring(0, line.length() - CRLF.length());
  }

  /** Reads exactly this many bytes. */
  public String read(int bytes) {
    String text = new String(Unchecked.io(() -> in.readNBytes(bytes)), ISO_8859_1);
    if (text.length() < bytes) {
      throw closedAfter(text);
    }
    return text;
  }

  /** Skips what is unread, and returns whether the peer closed or reset before the timeout. */
  public boolean closedByPeer() {
    try {
      in.transferTo(OutputStream.nullOutputStream());
      return true;
    } catch (IOException e) {
      return !(e instanceof SocketTimeoutException);
    }
  }

  /** Reads one whole RESP2 or RESP3 reply, as it was sent. */
  public String readResp() {
    String line = readLine();
    return line + CRLF + readRespBody(line.charAt(0), line.substring(1));
  }

  /** Sends a RESP command and reads its reply. */
  public String call(String... args) {
    send(resp(args));
    return readResp();
  }

  /** Reads one whole memcached text or meta reply, as it was sent. */
  public String readMemcached() {
    StringBuilder reply = new StringBuilder();
    String[] words;
    do {
      String line = readLine();
      reply.append(line).append(CRLF);
      words = line.split(" ", -1);
      if (words[0].equals("VALUE")) {
        reply.append(readBlock(words[3]));
      } else if (words[0].equals("VA")) {
        reply.append(readBlock(words[1]));
      }
    } while (CONTINUED.contains(words[0]));
    return reply.toString();
  }

  /** Sends a memcached request, which brings its own CRLFs, and reads its reply. */
  public String ask(String raw) {
    send(raw);
    return readMemcached();
  }

  @Override
  public void close() {
    Unchecked.run(in::close);
  }

  private String readRespBody(char type, String size) {
    return switch (type) {
      case '$', '=', '!' -> size.equals("-1") ? "" : readBlock(size);
      case '*', '~', '>' -> readRespElements(Integer.parseInt(size));
      case '%' -> readRespElements(2 * Integer.parseInt(size));
      default -> "";
    };
  }

  private String readRespElements(int count) {
    StringBuilder elements = new StringBuilder();
    for (int i = 0; i < count; i++) {
      elements.append(readResp());
    }
    return elements.toString();
  }

  private String readBlock(String size) {
    return read(Integer.parseInt(size) + CRLF.length());
  }

  private static UncheckedIOException closedAfter(CharSequence partial) {
    return new UncheckedIOException(new EOFException("the peer closed after '" + partial + "'"));
  }
}
