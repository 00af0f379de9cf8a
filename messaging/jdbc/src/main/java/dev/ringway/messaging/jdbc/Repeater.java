package dev.ringway.messaging.jdbc;

import dev.ringway.messaging.spi.Daemons;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs a job again and again on a thread of its own, and outlasts the database's outages. */
final class Repeater implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Repeater.class);
  private static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(1);
  private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(30);

  interface Job {
    /** Returns whether there may be more to do at once. */
    boolean run() throws SQLException, InterruptedException;
  }

  private final CountDownLatch closed = new CountDownLatch(1);
  private final Thread thread;

  Repeater(String name, Duration idlePause, Job job) {
    thread = Daemons.named(name).newThread(() -> repeat(name, job, idlePause));
    thread.start();
  }

  private void repeat(String name, Job job, Duration idlePause) {
    boolean isFailing = false;
    long pause = 0;
    try {
      while (!closed.await(pause, TimeUnit.MILLISECONDS)) {
        try {
          pause = job.run() ? 0 : idlePause.toMillis();
          isFailing = false;
        } catch (SQLException | RuntimeException failure) {
          if (!isFailing) {
            LOG.warn("{} has failed, and keeps trying: {}", name, failure.toString());
          }
          isFailing = true;
          pause = Math.max(PAUSE_AFTER_FAILURE.toMillis(), idlePause.toMillis());
        }
      }
    } catch (InterruptedException closing) {
      Thread.currentThread().interrupt();
    }
  }

  /** Lets a run that has begun end. An interrupt comes last, as it closes an H2 database's file. */
  @Override
  public void close() {
    closed.countDown();
    try {
      thread.join(CLOSE_TIMEOUT.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    thread.interrupt();
  }
}
