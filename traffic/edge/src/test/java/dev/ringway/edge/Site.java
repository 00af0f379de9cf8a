package dev.ringway.edge;

import dev.ringway.edge.Peer.Message;
import dev.ringway.edge.proxy.ServerUrl;
import dev.ringway.testkit.Daemons;
import dev.ringway.transport.Address;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadFactory;

/** A backend that does with each request what a test says, byte for byte. */
final class Site implements AutoCloseable {
  interface Script {
    /** The head has been read, and the body not. */
    void play(Message head, Peer edge) throws Exception;
  }

  private static final ThreadFactory THREADS = Daemons.named("site");

  final List<Message> heads = new CopyOnWriteArrayList<>();

  /** Those that have carried a request. */
  final CopyOnWriteArrayList<Peer> connections = new CopyOnWriteArrayList<>();

  private final ServerSocket listener;
  private final boolean secure;
  private final Script script;

  Site(ServerSocket unbound, boolean secure, int port, Script script) throws IOException {
    this.secure = secure;
    this.script = script;
    listener = unbound;
    listener.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 1024);
    THREADS.newThread(this::accept).start();
  }

  /** Answers with a name and the request's body. */
  static Script saying(String name, String... headers) {
    return (head, edge) -> edge.answer(name + edge.readBody(head).body(), headers);
  }

  int port() {
    return listener.getLocalPort();
  }

  ServerUrl url() {
    return new ServerUrl(secure, Address.loopback(port()));
  }

  Message last() {
    return heads.get(heads.size() - 1);
  }

  private void accept() {
    try {
      while (true) {
        Peer edge = new Peer(listener.accept());
        THREADS.newThread(() -> serve(edge)).start();
      }
    } catch (IOException closed) {
      // The test is over.
    }
  }

  private void serve(Peer edge) {
    try (edge) {
      while (true) {
        Message head = edge.readHead();
        connections.addIfAbsent(edge);
        heads.add(head);
        script.play(head, edge);
      }
    } catch (Exception ended) {
      // Either side has hung up, and the test sees that at the client.
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    for (Peer edge : connections) {
      edge.close();
    }
  }
}
