package dev.ringway.app;

import dev.ringway.app.config.Configuration;
import dev.ringway.app.input.UserException;
import dev.ringway.node.Node;
import dev.ringway.node.NodeSettings;
import dev.ringway.router.Router;
import dev.ringway.transport.EventLoops;
import dev.ringway.transport.ListenException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The nodes and the router of one process, on one set of threads. All of them run, or none. */
final class Servers implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Servers.class);

  /** The last to start is the first to stop. */
  private final Deque<Runnable> stops = new ArrayDeque<>();

  private final CompletableFuture<Void> closed = new CompletableFuture<>();

  /** Serves until the process is told to end. */
  static void serve(Configuration configuration) {
    MemoryLimits.ofThisJvm().requireRoomFor(configuration);
    configuration.notes().forEach(note -> LOG.warn("{}", note));
    Servers servers = new Servers();
    Runtime.getRuntime().addShutdownHook(new Thread(servers::close, "ringway-stop"));
    servers.start(configuration);
    System.out.print(ReadyMessage.of(configuration));
    servers.closed.join();
  }

  synchronized void start(Configuration configuration) {
    try {
      EventLoops loops = EventLoops.start("ringway", configuration.threads());
      stops.push(loops::close);
      for (NodeSettings node : configuration.nodes().values()) {
        stops.push(Node.start(node, loops)::close);
      }
      stops.push(Router.start(configuration.routes(), loops)::close);
    } catch (ListenException e) {
      close();
      String setBy =
          configuration.originOf(e.address()).map(at -> " It is set by " + at + ".").orElse("");
      throw new UserException(e.getMessage() + setBy);
    } catch (IllegalArgumentException e) {
      close();
      throw new UserException(String.valueOf(e.getMessage()));
    }
  }

  @Override
  public synchronized void close() {
    while (!stops.isEmpty()) {
      stops.pop().run();
    }
    closed.complete(null);
  }
}
