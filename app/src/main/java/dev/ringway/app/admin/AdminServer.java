package dev.ringway.app.admin;

import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;
import static java.net.HttpURLConnection.HTTP_CONFLICT;
import static java.net.HttpURLConnection.HTTP_INTERNAL_ERROR;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.net.HttpURLConnection.HTTP_OK;
import static java.net.HttpURLConnection.HTTP_UNAVAILABLE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MINUTES;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.ringway.app.admin.RingApi.Action;
import dev.ringway.app.input.Parse;
import dev.ringway.app.input.Spelling;
import dev.ringway.app.input.UserException;
import dev.ringway.cluster.CoordinatorException;
import dev.ringway.ring.change.ChangeRefusedException;
import dev.ringway.transport.Address;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Serves the admin API on loopback. */
public final class AdminServer implements AutoCloseable {
  public static final int DEFAULT_PORT = 7070;

  private static final Logger LOG = LoggerFactory.getLogger(AdminServer.class);
  private static final String ORDERS = "/ring/";
  private static final int THREADS = 8;
  private static final int MAX_CONNECTIONS = 128;

  /** An order may take minutes, and some threads must stay free to report. */
  private static final int MAX_ORDERS = THREADS / 2;

  /** The JDK's server takes its limits only from system properties. The time is in seconds. */
  private static final Map<String, String> TUNING =
      Map.of(
          "sun.net.httpserver.maxReqTime", "10",
          "sun.net.httpserver.nodelay", "true",
          "jdk.httpserver.maxConnections", String.valueOf(MAX_CONNECTIONS));

  private final List<RingApi> pools;
  private final List<BalancerApi> balancers;
  private final HttpServer server;
  private final Semaphore orders = new Semaphore(MAX_ORDERS);
  private final ThreadPoolExecutor threads =
      new ThreadPoolExecutor(
          THREADS, THREADS, 1, MINUTES, new ArrayBlockingQueue<>(MAX_CONNECTIONS));

  /** Starts serving, or throws if the port cannot be had. */
  public AdminServer(int port, List<RingApi> pools) throws IOException {
    this(port, pools, List.of());
  }

  /** The same, for a process that may have balancers. */
  public AdminServer(int port, List<RingApi> pools, List<BalancerApi> balancers)
      throws IOException {
    this.balancers = List.copyOf(balancers);
    this.pools = List.copyOf(pools);
    TUNING.forEach(System.getProperties()::putIfAbsent);
    threads.allowCoreThreadTimeOut(true);
    server = HttpServer.create(new InetSocketAddress(Address.loopback(port).host(), port), 0);
    server.setExecutor(threads);
    server.createContext("/", this::serve);
    server.start();
  }

  public Address.Tcp address() {
    return Address.loopback(server.getAddress().getPort());
  }

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      try {
        send(exchange, HTTP_OK, answer(exchange));
      } catch (RuntimeException e) {
        send(exchange, statusOf(e), new Json.Failure(e.getMessage()));
      }
    }
  }

  private static int statusOf(RuntimeException failure) {
    if (failure instanceof Rejection rejection) {
      return rejection.status();
    }
    if (failure instanceof UserException
        || failure instanceof ChangeRefusedException
        || failure instanceof CoordinatorException) {
      return HTTP_CONFLICT;
    }
    if (failure instanceof IllegalArgumentException) {
      return HTTP_BAD_REQUEST;
    }
    LOG.error("The admin API failed", failure);
    return HTTP_INTERNAL_ERROR;
  }

  private Object answer(HttpExchange exchange) throws IOException {
    Requests.requireLocal(exchange);
    String path = exchange.getRequestURI().getPath();
    for (String name : BalancerApi.NAMES) {
      if (path.equals("/" + name) || path.startsWith("/" + name + "/")) {
        return answerFor(balancer(name), path.substring(1 + name.length()), exchange);
      }
    }
    if (pools.isEmpty()) {
      throw new Rejection(
          HTTP_NOT_FOUND,
          "this process has no pools; use /edge, /dns, /l4, or a router's admin port");
    }
    if (path.startsWith(ORDERS)) {
      Action action = action(path.substring(ORDERS.length()), Action.class);
      Order order = Requests.order(exchange);
      RingApi pool = pool(order.pool);
      return carryOut(() -> pool.carryOut(action, order));
    }
    if (!path.equals("/ring") && !path.equals("/pools")) {
      throw new Rejection(HTTP_NOT_FOUND, "there is no such path; use /ring or /pools");
    }
    Requests.requireMethod(exchange, "GET");
    return path.equals("/ring")
        ? pool(Requests.pool(exchange)).report()
        : new Json.PoolNames(names());
  }

  private BalancerApi balancer(String name) {
    String problem = "this process runs no %s; give the admin port of one that does as --admin";
    return balancers.stream()
        .filter(api -> api.name().equals(name))
        .findFirst()
        .orElseThrow(() -> new Rejection(HTTP_NOT_FOUND, problem.formatted(name)));
  }

  private Object answerFor(BalancerApi api, String subpath, HttpExchange exchange)
      throws IOException {
    if (subpath.isEmpty()) {
      Requests.requireMethod(exchange, "GET");
      return api.report();
    }
    BalancerOrder.Action action = action(subpath.substring(1), BalancerOrder.Action.class);
    BalancerOrder order = Requests.balancerOrder(exchange);
    // Purges are quick, and come in bursts.
    return action == BalancerOrder.Action.PURGE
        ? api.carryOut(action, order)
        : carryOut(() -> api.carryOut(action, order));
  }

  private static <A extends Enum<A>> A action(String name, Class<A> actions) {
    try {
      return Parse.choice(name, actions);
    } catch (IllegalArgumentException e) {
      throw new Rejection(HTTP_NOT_FOUND, String.valueOf(e.getMessage()));
    }
  }

  private Object carryOut(Supplier<Object> order) {
    if (!orders.tryAcquire()) {
      throw new Rejection(
          HTTP_UNAVAILABLE, MAX_ORDERS + " orders are being worked on; try again when one ends");
    }
    try {
      return order.get();
    } finally {
      orders.release();
    }
  }

  private RingApi pool(@Nullable String name) {
    return pools.get(Spelling.indexOfPool(name, names()));
  }

  private List<String> names() {
    return pools.stream().map(RingApi::pool).toList();
  }

  private static void send(HttpExchange exchange, int status, Object answer) throws IOException {
    byte[] body = Json.write(answer).getBytes(UTF_8);
    exchange.getResponseHeaders().set("Content-Type", "application/json");
    if (exchange.getRequestMethod().equals("HEAD")) {
      exchange.sendResponseHeaders(status, -1);
    } else {
      exchange.sendResponseHeaders(status, body.length);
      exchange.getResponseBody().write(body);
    }
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
