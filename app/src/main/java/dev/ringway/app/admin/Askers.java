package dev.ringway.app.admin;

import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Threads for questions that block. They end when idle, and keep no process alive. */
public final class Askers {
  private Askers() {}

  /** The callers bound the queue, by having one question at a time for each server. */
  public static Executor upTo(int count) {
    ThreadPoolExecutor threads =
        new ThreadPoolExecutor(
            count, count, 1, TimeUnit.MINUTES, new LinkedBlockingQueue<>(), Askers::newThread);
    threads.allowCoreThreadTimeOut(true);
    return threads;
  }

  private static Thread newThread(Runnable work) {
    Thread thread = new Thread(work, "ringway-figures");
    thread.setDaemon(true);
    return thread;
  }
}
