package dev.ringway.ring.change.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ringway.ring.change.View;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Clients that write, delete, read and count through any router, and keep a history. */
final class Clients {
  static final int TIMEOUT = 4000;

  final History history = new History();

  private final World world;
  private final List<RouterModel> routers;
  private final List<String> registers = new ArrayList<>();
  private final List<String> counters = new ArrayList<>();

  Clients(World world, List<RouterModel> routers) {
    this.world = world;
    this.routers = routers;
    int salt = world.between(0, 999_999);
    IntStream.range(0, world.between(2, 12)).forEach(i -> registers.add(i + ":value:" + salt));
    IntStream.range(0, world.between(1, 4)).forEach(i -> counters.add(i + ":count:" + salt));
  }

  /** Puts an old copy of every key on each node but its owner, as an earlier proxy might have. */
  void plantLeftovers(View view) {
    for (String key : registers) {
      String owner = view.addressOf(view.routeOf(key.getBytes(UTF_8), 0, key.length()));
      world.nodes.values().forEach(node -> node.data.put(key, -1L));
      world.nodes.get(owner).data.remove(key);
    }
  }

  void runUntil(long end) {
    if (world.now() < end) {
      request(world.pick(routers));
      world.after(world.between(0, world.now() < world.rushUntil ? 7 : 36), () -> runUntil(end));
    }
  }

  /** Touches every key through every router, and returns those calls. */
  List<History.Call> readEverything() {
    List<History.Call> calls = new ArrayList<>();
    for (RouterModel router : routers) {
      registers.forEach(key -> calls.add(send(router, Command.Verb.GET, key)));
      counters.forEach(key -> calls.add(send(router, Command.Verb.INCR, key)));
    }
    return calls;
  }

  private void request(RouterModel router) {
    int index = world.between(0, registers.size() - 1);
    String key = registers.get(index);
    switch (world.between(0, 9)) {
      case 0, 1 -> send(router, Command.Verb.INCR, world.pick(counters));
      case 2 -> send(router, Command.Verb.SET, key);
      // A delete that failed excuses every later miss, so half the keys get none.
      case 3 -> send(router, index % 2 == 0 ? Command.Verb.DELETE : Command.Verb.GET, key);
      case 4 -> {
        History.Call first = send(router, Command.Verb.SET, key);
        world.after(world.between(0, 3), () -> send(router, Command.Verb.SET, key).follows = first);
      }
      default -> send(router, Command.Verb.GET, key);
    }
  }

  private History.Call send(RouterModel router, Command.Verb verb, String key) {
    long order = world.next();
    Command command = new Command(verb, key, verb == Command.Verb.SET ? order : null);
    History.Call call = history.begin(command, order);
    long deadline = world.now() + TIMEOUT;
    world.log(() -> router.host.name + " takes " + call);
    if (router.host.isRunning()) {
      router.pool.submit(
          command,
          deadline,
          reply -> {
            if (reply.ok() && world.now() <= deadline) {
              call.end = world.next();
              call.result = reply.value();
              world.log(() -> router.host.name + " answers " + call);
            }
          });
    }
    return call;
  }
}
