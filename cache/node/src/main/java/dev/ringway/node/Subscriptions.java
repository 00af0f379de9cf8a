package dev.ringway.node;

import dev.ringway.store.ChangeListener;
import dev.ringway.store.Store;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The feeds of all of a node's threads. While there is none, the store has no listener. */
final class Subscriptions {
  private final Store store;
  private final Map<Announcer, List<Feed>> feeds = new HashMap<>();

  private record Listener(PrefixTable table, List<Announcer> announcers) implements ChangeListener {
    @Override
    public void changed(byte[] key, int offset, int length) {
      table.announce(key, offset, length);
    }

    @Override
    public void cleared() {
      announcers.forEach(Announcer::noteEverything);
    }
  }

  Subscriptions(Store store) {
    this.store = store;
  }

  /** Replaces one thread's feeds. It takes none of the store's locks. */
  synchronized void set(Announcer announcer, List<Feed> own) {
    feeds.put(announcer, own);
    feeds.values().removeIf(List::isEmpty);
    List<Feed> all = feeds.values().stream().flatMap(List::stream).toList();
    store.listen(
        all.isEmpty() ? null : new Listener(new PrefixTable(all), List.copyOf(feeds.keySet())));
  }
}
