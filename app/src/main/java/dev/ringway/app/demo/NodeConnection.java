package dev.ringway.app.demo;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.ringway.ring.Server;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;

/** The few RESP commands that the demo sends straight to its own nodes, past the ring. */
final class NodeConnection implements AutoCloseable {
  private static final int TIMEOUT_MILLIS = 30_000;

  private final Socket socket = new Socket(Proxy.NO_PROXY);
  private final InputStream in;

  NodeConnection(Server node) throws IOException {
    socket.connect(new InetSocketAddress(node.host(), node.port()), TIMEOUT_MILLIS);
    socket.setSoTimeout(TIMEOUT_MILLIS);
    in = new BufferedInputStream(socket.getInputStream());
  }

  void flush() throws IOException {
    call(ascii("FLUSHALL"));
  }

  List<byte[]> keys(String pattern) throws IOException {
    List<byte[]> keys = new ArrayList<>();
    for (int left = Integer.parseInt(call(ascii("KEYS"), ascii(pattern))); left > 0; left--) {
      keys.add(readString(readHeader()));
    }
    return keys;
  }

  byte[] dump(byte[] key) throws IOException {
    return readString(call(ascii("DUMP"), key));
  }

  void restore(byte[] key, byte[] dump) throws IOException {
    call(ascii("RESTORE"), key, ascii("0"), dump, ascii("REPLACE"));
  }

  /** Returns the header of the reply. */
  private String call(byte[]... words) throws IOException {
    ByteArrayOutputStream request = new ByteArrayOutputStream();
    request.write(ascii("*" + words.length + "\r\n"));
    for (byte[] word : words) {
      request.write(ascii("$" + word.length + "\r\n"));
      request.write(word);
      request.write(ascii("\r\n"));
    }
    request.writeTo(socket.getOutputStream());
    return readHeader();
  }

  /** Reads a line, and returns what follows its type. */
  private String readHeader() throws IOException {
    StringBuilder line = new StringBuilder();
    for (int next = in.read(); next != '\n'; next = in.read()) {
      if (next < 0) {
        throw new EOFException("a cache node hung up");
      }
      line.append((char) next);
    }
    if (line.charAt(0) == '-') {
      throw new IOException("a cache node answered " + line.toString().strip());
    }
    return line.substring(1).strip();
  }

  private byte[] readString(String length) throws IOException {
    byte[] bytes = in.readNBytes(Integer.parseInt(length));
    in.skipNBytes(2);
    return bytes;
  }

  private static byte[] ascii(String text) {
    return text.getBytes(US_ASCII);
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
