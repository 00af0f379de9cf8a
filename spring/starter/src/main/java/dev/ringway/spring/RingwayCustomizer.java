package dev.ringway.spring;

import dev.ringway.client.ClientBuilder;
import tools.jackson.databind.json.JsonMapper;

/** A bean that sets what the properties cannot. */
public interface RingwayCustomizer {
  /** Is called after the properties are applied. */
  default void customizeClient(ClientBuilder client) {}

  /** Changes the mapper of cached values, which is not the application's. */
  default void customizeJson(JsonMapper.Builder json) {}
}
