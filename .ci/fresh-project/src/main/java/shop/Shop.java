package shop;

import dev.ringway.client.Cache;
import dev.ringway.client.RingwayClient;
import dev.ringway.client.codec.Codecs;
import java.time.Duration;

/** Stores a value on the node whose address it is given, and prints what it reads back. */
public final class Shop {
  private Shop() {}

  public static void main(String[] args) {
    try (RingwayClient client =
        RingwayClient.builder().nodes(args[0]).timeout(Duration.ofSeconds(30)).connect()) {
      Cache<String, String> stock = client.cache("stock", Codecs.text()).build();
      stock.put("tea", "in stock");
      System.out.println(stock.get("tea", key -> "not cached"));
    }
  }
}
