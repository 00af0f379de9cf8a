package dev.ringway.spring.example;

import dev.ringway.client.LoadingCache;
import dev.ringway.client.WarmUp;
import java.util.List;
import org.springframework.boot.ApplicationArguments;
import org.springframework.boot.ApplicationRunner;
import org.springframework.boot.availability.AvailabilityChangeEvent;
import org.springframework.boot.availability.ReadinessState;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Service;

/** Begins a warm-up just before the start ends, and notes whether traffic has waited for it. */
@Service
public class WarmthAtReadiness implements ApplicationRunner {
  public volatile boolean wasWarm;

  private final LoadingCache<Long, String> prices;
  private WarmUp warmUp;

  WarmthAtReadiness(LoadingCache<Long, String> prices) {
    this.prices = prices;
  }

  @Override
  public void run(ApplicationArguments arguments) {
    warmUp = prices.warmUp(List.of(-1L, -2L, -3L), 10);
  }

  @EventListener
  void note(AvailabilityChangeEvent<ReadinessState> event) {
    if (event.getState() == ReadinessState.ACCEPTING_TRAFFIC) {
      wasWarm = warmUp.warmed() == 3;
    }
  }
}
