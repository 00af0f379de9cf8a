package dev.ringway.spring.example;

import dev.ringway.client.LoadingCache;
import dev.ringway.client.RingwayClient;
import dev.ringway.client.codec.Codecs;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration
class Prices {
  @Bean
  LoadingCache<Long, String> priceCache(RingwayClient client, BookStore store) {
    LoadingCache<Long, String> prices = client.cache("prices", Codecs.text()).build(store::price);
    prices.warmUp(store.bestsellers(), 500);
    return prices;
  }
}
