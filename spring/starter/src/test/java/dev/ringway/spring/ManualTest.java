package dev.ringway.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.client.RingwayClient;
import dev.ringway.spring.example.Book;
import dev.ringway.spring.example.BookStore;
import dev.ringway.spring.example.Catalogue;
import dev.ringway.spring.example.Shop;
import dev.ringway.spring.example.WarmthAtReadiness;
import dev.ringway.testkit.Checkout;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.boot.Banner;
import org.springframework.boot.actuate.context.properties.ConfigurationPropertiesReportEndpoint;
import org.springframework.boot.actuate.env.EnvironmentEndpoint;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.health.actuate.endpoint.HealthEndpoint;
import org.springframework.boot.health.contributor.Status;
import org.springframework.context.ConfigurableApplicationContext;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Runs the examples of docs/spring.md as a whole Spring Boot application, with Actuator. */
class ManualTest {
  private static final Path EXAMPLES =
      Checkout.root().resolve("spring/starter/src/test/java/dev/ringway/spring/example");

  static String manual;
  static String log;
  @AutoClose static ConfigurableApplicationContext shop;

  @BeforeAll
  static void start() throws IOException {
    manual = Files.readString(Checkout.root().resolve("docs/spring.md"));
    SpringApplicationBuilder application =
        new SpringApplicationBuilder(Shop.class)
            .bannerMode(Banner.Mode.OFF)
            .properties(blocks("properties").flatMap(String::lines).toArray(String[]::new))
            .properties(Rig.PATIENT)
            .properties(
                "ringway.embedded=true",
                "CACHE_PASSWORD=sesame",
                "management.endpoints.web.exposure.include=*",
                "management.endpoint.env.show-values=always",
                "management.endpoint.configprops.show-values=always");
    log = Output.during(() -> shop = application.run());
    Rig.awaitWhole(shop.getBean(RingwayClient.class));
  }

  private static Stream<String> blocks(String language) {
    return Pattern.compile("```" + language + "\n(.*?)```", Pattern.DOTALL)
        .matcher(manual)
        .results()
        .map(block -> block.group(1));
  }

  @Test
  void everyJavaExampleIsInTheApplication() throws IOException {
    StringBuilder sources = new StringBuilder();
    for (String name : List.of("Shop", "Catalogue", "Prices")) {
      sources.append(Files.readString(EXAMPLES.resolve(name + ".java")));
    }
    assertThat(blocks("java"))
        .isNotEmpty()
        .allSatisfy(block -> assertThat(sources).containsIgnoringWhitespaces(block));
  }

  @Test
  void theCatalogueCachesAndIsMeasured() {
    Catalogue catalogue = shop.getBean(Catalogue.class);
    catalogue.save(new Book(1, "Emma"));
    catalogue.find(1);
    shop.getBean(BookStore.class).save(new Book(1, "behind the cache's back"));
    assertThat(catalogue.find(1)).contains(new Book(1, "Emma"));
    assertThat(catalogue.search("back", 10)).hasSize(1);
    catalogue.save(new Book(1, "Persuasion"));
    assertThat(catalogue.find(1)).contains(new Book(1, "Persuasion"));
    assertThat(catalogue.search("back", 10)).isEmpty();

    MeterRegistry meters = shop.getBean(MeterRegistry.class);
    assertThat(
            meters
                .get("cache.gets")
                .tags("cache", "books", "result", "hit")
                .functionCounter()
                .count())
        .isEqualTo(1);
    assertThat(
            meters
                .get("cache.gets")
                .tags("cache", "searches", "result", "miss")
                .functionCounter()
                .count())
        .isEqualTo(2);
    assertThat(meters.get("cache.puts").tags("cache", "books").functionCounter().count())
        .isEqualTo(2);
    assertThat(meters.get("ringway.client.servers").tags("state", "answering").gauge().value())
        .isEqualTo(1);
    assertThat(
            meters.getMeters().stream()
                .map(meter -> meter.getId().getName())
                .filter(name -> name.matches("(cache|ringway)\\..*")))
        .allSatisfy(name -> assertThat(manual).contains("`" + name + "`"));
  }

  @Test
  void trafficBeginsOnlyWhenTheWarmUpHasEnded() {
    assertThat(shop.getBean(WarmthAtReadiness.class).wasWarm).isTrue();
    assertThat(shop.getBean(HealthEndpoint.class).healthForPath("ringway").getStatus())
        .isEqualTo(Status.UP);
  }

  @Test
  void thePasswordIsInNoOutput() {
    String shown =
        JsonMapper.shared()
            .writeValueAsString(
                List.of(
                    shop.getBean(ConfigurationPropertiesReportEndpoint.class)
                        .configurationPropertiesWithPrefix("ringway"),
                    shop.getBean(EnvironmentEndpoint.class).environment("ringway.*")));

    assertThat(shop.getBean(RingwayProperties.class).password()).isEqualTo("sesame");
    assertThat(shown + shop.getBean(RingwayProperties.class) + log)
        .contains("cache-1")
        .doesNotContain("sesame");
  }

  @Test
  void everyPropertyIsDescribedToTheIdeAndInTheManual() throws IOException {
    Path metadata =
        Checkout.root()
            .resolve("spring/starter/target/classes/META-INF/spring-configuration-metadata.json");
    JsonNode properties =
        JsonMapper.shared().readTree(Files.readString(metadata)).get("properties");

    assertThat(properties)
        .filteredOn(property -> !property.get("name").asString().startsWith("ringway.messaging."))
        .hasSizeGreaterThan(30)
        .allSatisfy(
            property -> {
              assertThat(property.path("description").asString()).isNotBlank();
              assertThat(manual)
                  .contains(
                      "`"
                          + property
                              .get("name")
                              .asString()
                              .replaceFirst("^ringway\\.(defaults\\.)?", ""));
            });
  }
}
