package dev.ringway.app.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.ringway.protocol.Message;
import dev.ringway.protocol.Output;
import dev.ringway.protocol.Protocol;
import dev.ringway.protocol.Reply;
import dev.ringway.protocol.ReplyScanner;
import dev.ringway.protocol.Resp;
import dev.ringway.protocol.RespReader;
import dev.ringway.ring.Server;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;

/** The few RESP commands that the demo sends straight to its own nodes, past the ring. */
final class NodeConnection implements AutoCloseable {
  private static final int TIMEOUT_MILLIS = 30_000;

  private final Socket socket = new Socket(Proxy.NO_PROXY);
  private final ReplyScanner scanner = Protocol.RESP.newReplyScanner();

  NodeConnection(Server node) throws IOException {
    socket.connect(new InetSocketAddress(node.host(), node.port()), TIMEOUT_MILLIS);
    socket.setSoTimeout(TIMEOUT_MILLIS);
  }

  void flush() throws IOException {
    call(out -> Resp.command(out, "FLUSHALL"));
  }

  /** Copies the keys that match the pattern, which must be text, to another node. */
  void copyTo(NodeConnection target, String pattern) throws IOException {
    RespReader keys = new RespReader(call(out -> Resp.command(out, "KEYS", pattern)));
    for (int left = keys.array(); left > 0; left--) {
      String key = new String(requireNonNull(keys.bulk()), UTF_8);
      Reply dump = call(out -> Resp.command(out, "DUMP", key));
      target.call(
          out -> {
            Resp.array(out, 5);
            Resp.bulks(out, "RESTORE", key, "0");
            dump.writeTo(out);
            Resp.bulk(out, "REPLACE");
          });
    }
  }

  private Reply call(Message request) throws IOException {
    Output out = new Output();
    request.writeTo(out);
    socket.getOutputStream().write(out.bytes(), 0, out.size());
    Reply reply = read();
    if (reply.isError()) {
      throw new IOException("a cache node answered " + reply);
    }
    return reply;
  }

  private Reply read() throws IOException {
    Reply reply = new Reply();
    Output arrived = new Output();
    byte[] piece = new byte[4096];
    do {
      int length = socket.getInputStream().read(piece);
      if (length < 0) {
        throw new EOFException("a cache node hung up");
      }
      arrived.write(piece, 0, length);
    } while (!scanner.scan(arrived.bytes(), 0, arrived.size(), reply));
    return reply;
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
