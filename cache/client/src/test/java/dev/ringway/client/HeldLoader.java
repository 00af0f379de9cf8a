package dev.ringway.client;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** A loader whose every call waits until the test answers it. */
final class HeldLoader implements Loader<String, String> {
  private final BlockingQueue<CompletableFuture<String>> calls = new LinkedBlockingQueue<>();
  private final AtomicInteger count = new AtomicInteger();

  @Override
  public String load(String key) throws Exception {
    CompletableFuture<String> answer = new CompletableFuture<>();
    count.incrementAndGet();
    calls.add(answer);
    return answer.get();
  }

  /** Waits for a call, and returns what answers it. */
  CompletableFuture<String> next() throws InterruptedException {
    return requireNonNull(calls.poll(60, TimeUnit.SECONDS), "no load began");
  }

  void answerAll(String value) {
    for (CompletableFuture<String> call = calls.poll(); call != null; call = calls.poll()) {
      call.complete(value);
    }
  }

  int calls() {
    return count.get();
  }
}
