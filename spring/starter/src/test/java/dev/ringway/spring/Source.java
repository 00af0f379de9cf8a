package dev.ringway.spring;

import static dev.ringway.spring.Rig.soon;
import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Stands for a database, whose answers a test can hold back after they are read. */
final class Source {
  final Map<Long, String> titles = new ConcurrentHashMap<>();
  final AtomicInteger reads = new AtomicInteger();

  private volatile CompletableFuture<Void> release = completedFuture(null);

  String read(long id) {
    return Stages.await(readLater(id));
  }

  CompletableFuture<String> readLater(long id) {
    String title = titles.get(id);
    CompletableFuture<Void> held = release;
    reads.incrementAndGet();
    return held.thenApply(
        released -> {
          if ("broken".equals(title)) {
            throw new IllegalStateException("the database is unwell");
          }
          return title;
        });
  }

  /** Holds back the reads from now on, until the returned future is completed. */
  CompletableFuture<Void> hold() {
    release = new CompletableFuture<>();
    return release;
  }

  /** Lets later reads through; those that are held stay so. */
  void holdNoMore() {
    release = completedFuture(null);
  }

  void awaitReads(int count) {
    soon().until(() -> reads.get() >= count);
  }

  void reset() {
    release.complete(null);
    titles.clear();
    reads.set(0);
  }
}
