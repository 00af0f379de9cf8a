package dev.ringway.router;

import dev.ringway.pool.Destination;
import dev.ringway.pool.Lane;
import dev.ringway.protocol.MemcachedRequest;
import dev.ringway.protocol.Message;
import dev.ringway.protocol.Request;
import dev.ringway.protocol.RespRequest;
import dev.ringway.protocol.Routing;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Sends each request of one thread's clients to the servers that it concerns. */
final class Dispatcher<R extends Request> implements Forwarder<R> {
  static final int APART = -1;
  static final Message KEYS_APART =
      out ->
          out.writeLine(
              "-CROSSSLOT Keys in request are on different servers; give them one hash tag");

  private final Dialect<R> dialect;
  private final Lane lane;
  private final IntFunction<Destination> servers;
  private final Splitter<R> splitter;

  /** {@code servers} gives what stands in each slot of the lane. */
  Dispatcher(Dialect<R> dialect, Lane lane, IntFunction<Destination> servers) {
    this.dialect = dialect;
    this.lane = lane;
    this.servers = servers;
    splitter = new Splitter<>(dialect, lane, servers);
  }

  Dialect<R> dialect() {
    return dialect;
  }

  Lane lane() {
    return lane;
  }

  @Override
  public void refresh() {
    lane.refresh();
  }

  @Override
  public boolean admits(R request, ReplyQueue replies) {
    if (!lane.admits(request)) {
      replies.waitFor(lane);
      return false;
    }
    // A command on all keys shares no link with some of the client's other requests.
    return request.keys() > 0 || !lane.usesHandover() || replies.admitsAlone();
  }

  @Override
  public void dispatch(R request, Call call) {

    if (request instanceof MemcachedRequest memcached && memcached.needsRewording()) {
      call.rewordFor(memcached);
    }
    if (request.end() - request.start() >= Sampler.LARGE_REQUEST_BYTES) {
      showLarge(request, call.meter().sampler());
    }
    Routing routing = request.routing();
    if (request.keys() == 0) {
      dispatchToAll(request, call);
    } else if (routing == Routing.ONE_SERVER || (request.keys() == 1 && !isArrayOfOne(request))) {
      forward(request, call);
    } else {
      splitter.split(request, call);
    }
  }

  private void showLarge(R request, @Nullable Sampler sampler) {
    if (sampler != null && dialect.lookupOf(request) == Lookup.NONE) {
      sampler.sawLarge(lane, request);
    }
  }

  @Override
  public Errand prepare(R request, Call call) {
    return new Errand(List.of(request), lane, call, () -> dispatch(request, call));
  }

  private void dispatchToAll(R request, Call call) {
    switch (request.routing()) {
      case EACH_IN_TURN -> RingScan.answer((RespRequest) request, lane, servers, call);
      case EVERY_SUM -> KeyCount.answer(lane, servers, call);
      case EVERY_ALL_OK -> flush(request, call);
      case EVERY_KEYS -> listKeys(request, call);
      default -> call.failed("a router does not pass this command on; send it to a server");
    }
  }

  private void listKeys(R request, Call call) {
    if (lane.usesHandover()) {
      lane.handover().send(request, call);
    } else {
      RingKeys.answer(request, lane, servers, call);
    }
  }

  private void flush(R request, Call call) {
    boolean isDelayed = request instanceof MemcachedRequest flushAll && flushAll.expiry() > 0;
    Sampler sampler = call.meter().sampler();
    if (sampler != null && !isDelayed) {
      sampler.sawFlush();
    }
    if (isDelayed && lane.view().state().change() != null) {
      call.failed("keys that are moving would escape a delayed flush; flush at once, or later");
    } else if (lane.usesHandover()) {
      lane.handover().ask(out -> dialect.writeForAll(request, out), call);
    } else {
      splitter.sendToAll(request, call);
    }
  }

  /** MGET of one key: when its server is down, its miss is not a plain one. */
  private boolean isArrayOfOne(R request) {
    return request.routing() == Routing.SPLIT_VALUES && dialect.missOf(request) == null;
  }

  private void forward(R request, Call call) {
    int key = request.keyArgument(0);
    long fingerprint = lane.fingerprintOf(request, key);
    int slot = commonSlot(lane, request, lane.slotOf(request, key, fingerprint));
    if (slot == APART) {
      call.answer(KEYS_APART);
      return;
    }
    Destination destination = servers.apply(slot);
    if (request.isSilent() && destination.isSilent()) {
      destination.sendAndForget(request);
      call.answer(out -> {});
    } else {
      call.answerFailureWith(lane.isCache() ? dialect.missOf(request) : null);
      call.expect(dialect.lookupOf(request));
      Sampler sampler = call.meter().sampler();
      long number = call.meter().number(1);
      if (sampler != null && sampler.wants(fingerprint, number)) {
        call.follow(sampler.take(lane, request, key, fingerprint, number));
      }
      destination.send(request, call);
    }
  }

  /** Returns the slot of all of the request's keys, a dead end among theirs, or {@link #APART}. */
  static int commonSlot(Lane lane, Request request) {
    return commonSlot(lane, request, lane.slotOf(request, request.keyArgument(0)));
  }

  /** {@code slot} is that of the first key. */
  private static int commonSlot(Lane lane, Request request, int slot) {
    int other = slot;
    for (int key = 1; key < request.keys() && other == slot; key++) {
      other = lane.slotOf(request, request.keyArgument(key));
    }
    if (other == slot && request.destination() != 0) {
      other = lane.slotOf(request, request.destination());
    }
    if (other == slot || lane.isDeadEnd(other)) {
      return other;
    }
    return lane.isDeadEnd(slot) ? slot : APART;
  }
}
