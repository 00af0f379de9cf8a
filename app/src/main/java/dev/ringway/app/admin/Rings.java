package dev.ringway.app.admin;

import static java.net.HttpURLConnection.HTTP_NOT_FOUND;

import dev.ringway.app.admin.RingApi.Action;
import dev.ringway.app.input.Spelling;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The pools of a process, and the paths that show and change their rings. */
public final class Rings {
  private final List<RingApi> pools;
  private final Turns orders = new Turns();

  public Rings(List<RingApi> pools) {
    this.pools = List.copyOf(pools);
  }

  public void addTo(Routes routes) {
    routes.get("/pools", Access.FIGURES, request -> new Json.PoolNames(namesOfSome()));
    routes.get("/ring", Access.FIGURES, request -> of(request).report());
    routes.get("/locate", Access.PRIVATE, request -> of(request).locate(keyOf(request)));
    routes.postUnder("/ring/", Action.class, this::carryOut);
  }

  public List<RingApi> all() {
    return pools;
  }

  public List<String> names() {
    return pools.stream().map(RingApi::pool).toList();
  }

  public boolean haveAPassword() {
    return pools.stream().anyMatch(pool -> pool.password() != null);
  }

  /** Returns the pool that the request names, or the only one, if the request may use it. */
  public RingApi of(Request request) {
    return named(request.parameter("pool"), request);
  }

  private RingApi named(@Nullable String name, Request request) {
    RingApi pool = pools.get(Spelling.indexOfPool(name, namesOfSome()));
    request.requireAccessTo(pool);
    return pool;
  }

  private List<String> namesOfSome() {
    if (pools.isEmpty()) {
      throw new Rejection(
          HTTP_NOT_FOUND,
          "this process has no pools; use /edge, /dns, /l4, or a router's admin port");
    }
    return names();
  }

  private Object carryOut(Action action, Request request) throws IOException {
    Order order = request.json(Order.class);
    RingApi pool = order.pool != null ? named(order.pool, request) : of(request);
    return orders.take(() -> pool.carryOut(action, order));
  }

  private static byte[] keyOf(Request request) {
    byte[] key = request.bytesOf("key");
    if (key == null || key.length == 0) {
      throw new IllegalArgumentException("the key is missing; add ?key= and the key, URL-encoded");
    }
    return key;
  }
}
