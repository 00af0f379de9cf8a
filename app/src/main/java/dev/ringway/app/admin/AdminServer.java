package dev.ringway.app.admin;

import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.ringway.transport.Address;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * The admin port. The JDK's server reads a request on the thread that answers it, so each request
 * gets a thread of its own: slow clients then hold up no probe, short of taking every connection.
 */
public final class AdminServer implements AutoCloseable {
  public static final int DEFAULT_PORT = 7070;

  static final int MAX_HEAD_BYTES = 32 << 10;

  private static final int MAX_CONNECTIONS = 512;

  /** The JDK's server takes its limits only from system properties. The time is in seconds. */
  private static final Map<String, String> TUNING =
      Map.of(
          "sun.net.httpserver.maxReqTime",
          "10",
          "sun.net.httpserver.maxReqHeaderSize",
          String.valueOf(MAX_HEAD_BYTES),
          "sun.net.httpserver.nodelay",
          "true",
          "jdk.httpserver.maxConnections",
          String.valueOf(MAX_CONNECTIONS));

  private final String host;
  private final HttpServer server;
  private volatile Routes routes;
  private volatile ExecutorService threads = newThreads();

  /** Starts serving, or throws if the port cannot be had. */
  public AdminServer(AdminSettings settings, Routes routes) throws IOException {
    this.routes = routes;
    host = settings.address().host();
    TUNING.forEach(System.getProperties()::putIfAbsent);
    server = bind(new InetSocketAddress(host, settings.address().port()), settings.tls());
    server.setExecutor(task -> threads.execute(task));
    Guard guard = new Guard(settings);
    server.createContext("/", exchange -> Answers.serve(exchange, this.routes, guard));
    server.start();
  }

  private static HttpServer bind(InetSocketAddress address, @Nullable SSLContext tls)
      throws IOException {
    if (tls == null) {
      return HttpServer.create(address, MAX_CONNECTIONS);
    }
    HttpsServer secure = HttpsServer.create(address, MAX_CONNECTIONS);
    secure.setHttpsConfigurator(new HttpsConfigurator(tls));
    return secure;
  }

  private static ExecutorService newThreads() {
    return Executors.newCachedThreadPool(task -> new Thread(task, "ringway-admin"));
  }

  public Address.Tcp address() {
    return new Address.Tcp(host, server.getAddress().getPort());
  }

  /** Serves other paths from now on. */
  public void serve(Routes others) {
    routes = others;
  }

  /** Cuts off the requests that are being worked on, and goes on serving. */
  public void interruptRequests() {
    ExecutorService busy = threads;
    threads = newThreads();
    busy.shutdownNow();
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
