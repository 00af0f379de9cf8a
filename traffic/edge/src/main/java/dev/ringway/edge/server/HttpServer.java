package dev.ringway.edge.server;

import dev.ringway.edge.wire.Watch;
import dev.ringway.transport.Address;
import dev.ringway.transport.EventLoops;
import dev.ringway.transport.ListenSettings;
import dev.ringway.transport.Listener;
import dev.ringway.transport.Loop;
import dev.ringway.transport.Pipelines;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;

/** One listener for HTTP/1.1 and HTTP/2. */
public final class HttpServer implements AutoCloseable {
  private final LongAdder requests = new LongAdder();
  private final List<AtomicLong> unsent;
  private final HeadBudget heads;
  private final Listener listener;
  private volatile Service service;
  private volatile boolean draining;

  /**
   * Starts listening.
   *
   * @param watches one for each loop
   * @throws dev.ringway.transport.ListenException if the address cannot be had
   */
  public HttpServer(
      ListenSettings listen,
      EventLoops loops,
      List<Watch> watches,
      HeadBudget heads,
      Service service) {
    this.heads = heads;
    this.service = service;
    unsent = watches.stream().map(watch -> new AtomicLong()).toList();
    listener =
        Pipelines.listen(listen, loops, loop -> new Entrance(this, watches.get(loop.index())));
  }

  public Address address() {
    return listener.address();
  }

  public int openConnections() {
    return listener.openConnections();
  }

  public long requests() {
    return requests.sum();
  }

  public void serve(Service newService) {
    service = newService;
  }

  /** Stops accepting. Each connection closes once it has answered what it was asked. */
  public void drain() {
    listener.stopAccepting();
    draining = true;
  }

  @Override
  public void close() {
    listener.close();
  }

  Service service() {
    return service;
  }

  HeadBudget heads() {
    return heads;
  }

  boolean isDraining() {
    return draining;
  }

  /** The bytes of HTTP/2 responses that wait for their clients on one loop. */
  AtomicLong unsentOn(Loop loop) {
    return unsent.get(loop.index());
  }

  void countRequest() {
    requests.increment();
  }
}
