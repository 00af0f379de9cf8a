package dev.ringway.cluster;

import dev.ringway.cluster.SmallFormat.Entry;
import java.util.List;
import java.util.Optional;
import org.apache.curator.framework.recipes.cache.ChildData;
import org.apache.curator.framework.recipes.cache.CuratorCache;
import org.apache.curator.framework.recipes.cache.CuratorCacheListener;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One pool's nodes as last seen, kept up to date by a watch. Safe to share between threads. */
final class Mirror implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Mirror.class);

  private final PoolPaths paths;
  private final CuratorCache cache;
  private volatile boolean filled;

  Mirror(Session session, PoolPaths paths) {
    this.paths = paths;
    cache =
        CuratorCache.builder(session.curator(), paths.pool())
            .withExceptionHandler(e -> LOG.debug("Reading {} again on reconnecting", paths, e))
            .build();
  }

  void start(Runnable onNewState) {
    cache
        .listenable()
        .addListener(
            CuratorCacheListener.builder()
                .forCreatesAndChanges(
                    (before, node) -> {
                      if (node.getPath().equals(paths.state())) {
                        onNewState.run();
                      }
                    })
                .forInitialized(() -> filled = true)
                .build());
    cache.start();
  }

  /** Returns what each party of the cluster has acknowledged; 0 for one that cannot be read. */
  List<Long> acknowledgements(String cluster) {
    if (!filled) {
      return List.of();
    }
    return cache.stream()
        .filter(node -> node.getPath().startsWith(paths.parties() + "/"))
        .map(node -> SmallFormat.entry(node.getData()))
        .filter(entry -> entry.isEmpty() || entry.get().cluster().equals(cluster))
        .map(entry -> entry.map(Entry::acknowledged).orElse(0L))
        .toList();
  }

  long rate() {
    return data(paths.rate()).flatMap(SmallFormat::rate).orElse(RingRecord.DEFAULT_RATE);
  }

  Progress progress() {
    return data(paths.progress()).flatMap(SmallFormat::progress).orElse(Progress.NONE);
  }

  private Optional<byte[]> data(String path) {
    return cache.get(path).map(ChildData::getData);
  }

  @Override
  public void close() {
    cache.close();
  }
}
