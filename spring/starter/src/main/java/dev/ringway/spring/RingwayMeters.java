package dev.ringway.spring;

import dev.ringway.client.RingwayClient;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import org.jspecify.annotations.Nullable;

/** The client's meters, and those of each cache as it is made. */
record RingwayMeters(RingwayClient client, @Nullable RingwayCacheManager caches)
    implements MeterBinder {
  @Override
  public void bindTo(MeterRegistry registry) {
    Gauge.builder("ringway.client.servers", client, own -> own.health().answering().size())
        .tag("state", "answering")
        .description("Servers of the ring")
        .register(registry);
    Gauge.builder("ringway.client.servers", client, own -> own.health().down().size())
        .tag("state", "down")
        .description("Servers of the ring")
        .register(registry);
    Gauge.builder("ringway.client.pending", client, RingwayClient::pending)
        .description("Calls that wait for the ring")
        .register(registry);
    if (caches != null) {
      caches.watch(shelf -> new CacheMeters(shelf).bindTo(registry));
    }
  }
}
