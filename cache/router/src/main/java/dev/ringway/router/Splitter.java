package dev.ringway.router;

import dev.ringway.pool.Destination;
import dev.ringway.pool.Lane;
import dev.ringway.protocol.Request;
import java.util.Arrays;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Cuts a request that concerns several servers into parts, and sends them. One for each thread. */
final class Splitter<R extends Request> {
  private final Dialect<R> dialect;
  private final Lane lane;
  private final IntFunction<Destination> servers;
  private final Spares<Scatter<R>> scatters;
  private final Spares<Part> parts = new Spares<>(Part::new, Part::heldBytes);

  /** For each server, the part of the current request that takes its next key. */
  private @Nullable Part[] openParts = new Part[0];

  private final int[] owners = new int[64];
  private final long[] fingerprints = new long[owners.length];
  private final Slice<R> slice;

  Splitter(Dialect<R> dialect, Lane lane, IntFunction<Destination> servers) {
    this.servers = servers;
    this.dialect = dialect;
    this.lane = lane;
    slice = new Slice<>(dialect);

    scatters = new Spares<>(() -> new Scatter<>(dialect, lane, this), Scatter::heldBytes);
  }

  void split(R whole, Call call) {
    Scatter<R> scatter = scatters.take();
    scatter.begin(whole, call);
    if (openParts.length != lane.slots()) {
      openParts = new Part[lane.slots()];
    }
    Arrays.fill(openParts, null);
    Sampler sampler = call.meter().sampler();
    long number = call.meter().number(whole.keys());
    int keysPerPart = dialect.keysPerPart(whole);
    for (int first = 0; first < whole.keys(); first += owners.length) {
      int count = Math.min(owners.length, whole.keys() - first);
      // A loop of its own, in which the processor works on several hashes at once.
      for (int i = 0; i < count; i++) {
        int argument = whole.keyArgument(first + i);
        fingerprints[i] = lane.fingerprintOf(whole, argument);
        owners[i] = lane.slotOf(whole, argument, fingerprints[i]);
      }
      for (int i = 0; i < count; i++, number++) {
        Part open = openParts[owners[i]];
        if (open == null || open.keys() == keysPerPart) {
          open = addPart(scatter, owners[i]);
          openParts[owners[i]] = open;
        }
        scatter.assign(first + i, open);
        if (sampler != null && sampler.wants(fingerprints[i], number)) {
          int argument = whole.keyArgument(first + i);
          open.follow(sampler.take(lane, whole, argument, fingerprints[i], number));
        }
      }
    }
    send(whole, scatter);
  }

  void sendToAll(R whole, Call call) {
    Scatter<R> scatter = scatters.take();
    scatter.begin(whole, call);
    for (int server : lane.slotsOfAll()) {
      addPart(scatter, server);
    }
    send(whole, scatter);
  }

  private Part addPart(Scatter<R> scatter, int server) {
    Part added = parts.take();
    added.begin(scatter, server);
    scatter.add(added);
    return added;
  }

  private void send(R whole, Scatter<R> scatter) {
    scatter.meter().add(Meter.Count.FRAGMENTS, scatter.parts().size());
    // The last part may fail at once, and the scatter is then already given back.
    for (int i = 0, count = scatter.parts().size(); i < count; i++) {
      Part part = scatter.parts().get(i);
      servers.apply(part.server()).send(slice.of(whole, part), part);
    }
  }

  void giveBack(Scatter<R> scatter) {
    for (int i = 0; i < scatter.parts().size(); i++) {
      Part used = scatter.parts().get(i);
      used.release();
      parts.give(used);
    }
    scatter.release();
    scatters.give(scatter);
  }
}
