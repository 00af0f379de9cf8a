package dev.ringway.app.admin;

import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/** Threads for questions that block. They end when idle, and keep no process alive. */
public final class Askers {
  /**
   * Callers have one question at a time for each server, which bounds them. With a lower bound,
   * silent servers would keep the others from being asked.
   */
  public static final Executor THREADS = Executors.newCachedThreadPool(Askers::newThread);

  private Askers() {}

  private static Thread newThread(Runnable work) {
    Thread thread = new Thread(work, "ringway-figures");
    thread.setDaemon(true);
    return thread;
  }
}
