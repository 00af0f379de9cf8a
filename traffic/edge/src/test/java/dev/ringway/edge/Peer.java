package dev.ringway.edge;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Either end of a raw HTTP/1.1 connection, with none of the edge's own parsing. */
final class Peer implements AutoCloseable {
  record Message(String startLine, List<String> headers, String body) {
    int status() {
      return Integer.parseInt(startLine.substring(9, 12));
    }

    String target() {
      return startLine.split(" ", -1)[1];
    }

    List<String> all(String name) {
      return headers.stream()
          .filter(line -> line.toLowerCase(Locale.ROOT).startsWith(name + ":"))
          .map(line -> line.substring(name.length() + 1).strip())
          .toList();
    }

    String header(String name) {
      return all(name).isEmpty() ? null : String.join(", ", all(name));
    }
  }

  final Socket socket;
  final InputStream in;

  Peer(Socket socket) throws IOException {
    this.socket = socket;
    socket.setSoTimeout(20_000);
    socket.setTcpNoDelay(true);
    in = new BufferedInputStream(socket.getInputStream());
  }

  static Peer to(int port) throws IOException {
    return new Peer(new Socket(InetAddress.getLoopbackAddress(), port));
  }

  /** A request without a body, with a host unless the headers name one. */
  static String request(String methodAndTarget, String... headers) {
    List<String> lines = new ArrayList<>(List.of(methodAndTarget + " HTTP/1.1"));
    lines.addAll(List.of(headers));
    if (lines.stream().noneMatch(line -> line.startsWith("Host:"))) {
      lines.add("Host: site.test");
    }
    return String.join("\r\n", lines) + "\r\n\r\n";
  }

  Peer send(String raw) throws IOException {
    socket.getOutputStream().write(raw.getBytes(ISO_8859_1));
    return this;
  }

  void answer(String body, String... headers) throws IOException {
    String more = headers.length == 0 ? "" : String.join("\r\n", headers) + "\r\n";
    send("HTTP/1.1 200 OK\r\n" + more + "Content-Length: " + body.length() + "\r\n\r\n" + body);
  }

  Message ask(String raw) throws IOException {
    return send(raw).readMessage();
  }

  String read(int bytes) throws IOException {
    String text = new String(in.readNBytes(bytes), ISO_8859_1);
    if (text.length() < bytes) {
      throw new EOFException("closed after '" + text + "'");
    }
    return text;
  }

  String readLine() throws IOException {
    StringBuilder line = new StringBuilder();
    while (line.indexOf("\r\n", line.length() - 2) < 0) {
      line.append(read(1));
    }
    return line.substring(0, line.length() - 2);
  }

  Message readHead() throws IOException {
    return new Message(readLine(), readFields(), "");
  }

  private List<String> readFields() throws IOException {
    List<String> fields = new ArrayList<>();
    for (String line = readLine(); !line.isEmpty(); line = readLine()) {
      fields.add(line);
    }
    return fields;
  }

  Message readMessage() throws IOException {
    return readBody(readHead());
  }

  /** Trailers join the headers. */
  Message readBody(Message head) throws IOException {
    List<String> fields = new ArrayList<>(head.headers());
    StringBuilder body = new StringBuilder();
    if (head.header("content-length") != null) {
      body.append(read(Integer.parseInt(head.header("content-length"))));
    } else if (head.header("transfer-encoding") != null) {
      for (String chunk = readChunk(); !chunk.isEmpty(); chunk = readChunk()) {
        body.append(chunk);
      }
      fields.addAll(readFields());
    }
    return new Message(head.startLine(), fields, body.toString());
  }

  String readChunk() throws IOException {
    int length = Integer.parseInt(readLine(), 16);
    return length == 0 ? "" : read(length + 2).substring(0, length);
  }

  String readToEnd() throws IOException {
    return new String(in.readAllBytes(), ISO_8859_1);
  }

  /** Waits for the next byte, and says whether the connection ended instead. */
  boolean hangsUp() throws IOException {
    try {
      return in.read() < 0;
    } catch (SocketException reset) {
      return true;
    }
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
