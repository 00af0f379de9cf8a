package dev.ringway.example.feed;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.cache.annotation.EnableCaching;

@SpringBootApplication(proxyBeanMethods = false)
@EnableCaching
public final class SocialFeed {
  private SocialFeed() {}

  public static void main(String[] args) {
    // The first instance serves the H2 database to the others, by default on every interface.
    System.setProperty("h2.bindAddress", "127.0.0.1");
    SpringApplication.run(SocialFeed.class, args);
  }
}
