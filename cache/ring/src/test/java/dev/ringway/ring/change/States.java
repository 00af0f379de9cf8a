package dev.ringway.ring.change;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ringway.ring.Placement;
import dev.ringway.ring.Ring;
import dev.ringway.ring.Server;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;

/** States and questions that the tests share. Server n has the address {@code 10.0.0.n:1}. */
final class States {
  static final long LEASE = Duration.ofSeconds(4).toNanos();
  static final List<byte[]> KEYS =
      IntStream.range(0, 3000).mapToObj(i -> ("user:" + i).getBytes(UTF_8)).toList();

  private States() {}

  static Server server(int number) {
    return new Server("10.0.0." + number, 1, 1, null);
  }

  static String address(int number) {
    return server(number).address();
  }

  static List<Server> servers(int count) {
    return IntStream.rangeClosed(1, count).mapToObj(States::server).toList();
  }

  static RingState cache(int servers) {
    return first(false, Ring.of(Placement.DEFAULT, servers(servers)));
  }

  static RingState store(int servers) {
    return first(true, Ring.of(Placement.DEFAULT, servers(servers)));
  }

  static RingState first(boolean isStore, Ring ring) {
    return RingState.first(new Cluster("ours", isStore, Duration.ofNanos(LEASE)), ring);
  }

  /** A cache that is growing from three servers to four. */
  static RingState growing(Step step) {
    RingState state = Changes.add(cache(3).withLeader("leader"), server(4));
    while (state.step() != step) {
      state = state.advance();
    }
    return state;
  }

  static RingState withOut(RingState state, int server) {
    return Failover.release(Failover.fence(state, address(server)));
  }

  static int route(View view, byte[] key) {
    return view.routeOf(key, 0, key.length);
  }
}
