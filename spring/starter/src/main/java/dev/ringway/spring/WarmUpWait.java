package dev.ringway.spring;

import dev.ringway.client.RingwayClient;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.ApplicationListener;

/** Spring Boot declares the application ready for traffic once this has returned. */
record WarmUpWait(RingwayClient client, Duration timeout)
    implements ApplicationListener<ApplicationReadyEvent> {
  private static final Logger LOG = LoggerFactory.getLogger(WarmUpWait.class);
  private static final long POLL_MILLIS = 20;

  @Override
  public void onApplicationEvent(ApplicationReadyEvent event) {
    long deadline = System.nanoTime() + timeout.toNanos();
    try {
      while (!client.isReady()) {
        if (System.nanoTime() - deadline >= 0) {
          LOG.warn(
              "The caches are not warm after ringway.warm-up-timeout ({} s); taking traffic while the warm-up goes on",
              timeout.toSeconds());
          return;
        }
        Thread.sleep(POLL_MILLIS);
      }
    } catch (InterruptedException stopping) {
      Thread.currentThread().interrupt();
    }
  }
}
