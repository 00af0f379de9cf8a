package dev.ringway.router;

import dev.ringway.pool.Lane;
import dev.ringway.pool.LinkMode;
import dev.ringway.protocol.Output;
import dev.ringway.protocol.Request;
import dev.ringway.transport.Connection;
import dev.ringway.transport.Loop;
import dev.ringway.transport.Session;
import dev.ringway.transport.Vestibule;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** One thread's lanes for the clients of one listener: one for each mode that a client has used. */
final class Switchboard<R extends Request> {
  private final Dialect<R> dialect;
  private final Service service;
  private final Loop loop;
  private final Function<LinkMode, Lane> opener;
  private final Map<LinkMode, Dispatcher<R>> dispatchers = new HashMap<>();
  private final PrivateLanes privateLanes;
  private final Spares<Output> outputs = new Spares<>(Output::new, Output::capacity);
  private final Stragglers stragglers;
  private final R view;
  private final Meter meter;

  /** {@code first} is in the mode in which clients begin. */
  Switchboard(
      Dialect<R> dialect,
      Service service,
      Loop loop,
      Lane first,
      Function<LinkMode, Lane> opener,
      Meter meter) {
    this.meter = meter;
    this.dialect = dialect;
    this.service = service;
    this.loop = loop;
    this.opener = opener;
    privateLanes = new PrivateLanes(loop, opener);
    stragglers = new Stragglers(loop);
    view = dialect.newRequest();
    dispatchers.put(first.mode(), dispatcherOn(first));
  }

  Session accept(Connection client) {
    return accept(client, newCaller());
  }

  Session accept(Connection client, Caller<R> caller) {
    meter.add(Meter.Count.CLIENTS, 1);
    ReplyQueue replies = new ReplyQueue(client, dialect.protocol(), outputs, stragglers, meter);
    Session session =
        new ClientSession<>(client, this, caller.conversation(), replies, caller.forwarder(), view);
    return Vestibule.before(session, client, caller.conversation()::isLoggedIn);
  }

  Caller<R> newCaller() {
    return dialect.newCaller(this);
  }

  Dispatcher<R> dispatcher(LinkMode mode) {
    return dispatchers.computeIfAbsent(
        mode,
        unused -> {
          Lane lane = opener.apply(mode);
          lane.refresh();
          return dispatcherOn(lane);
        });
  }

  /**
   * Runs a later step of a call, once the request's keys can be routed. It is a task of its own,
   * since a lane must not change epochs while it deals out replies.
   */
  void whenAdmitted(LinkMode mode, R request, Call call, Consumer<Dispatcher<R>> step) {
    loop.afterReads(
        () -> {
          Dispatcher<R> dispatcher = dispatcher(mode);
          dispatcher.refresh();
          if (dispatcher.lane().admits(request)) {
            call.guard(() -> step.accept(dispatcher));
          } else {
            dispatcher.lane().whenChanged(() -> whenAdmitted(mode, request, call, step));
          }
        });
  }

  private Dispatcher<R> dispatcherOn(Lane lane) {
    return new Dispatcher<>(dialect.in(lane.mode(), service), lane, lane::at);
  }

  PrivateLanes privateLanes() {
    return privateLanes;
  }

  Service service() {
    return service;
  }

  Loop loop() {
    return loop;
  }

  List<Lane> lanes() {
    return Stream.concat(dispatchers.values().stream().map(Dispatcher::lane), privateLanes.all())
        .toList();
  }

  Meter meter() {
    return meter;
  }

  void close() {
    lanes().forEach(Lane::close);
  }
}
