package dev.ringway.app.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.messaging.spi.BrokerUrl;
import dev.ringway.testkit.Manual;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BrokerFormatTest extends ConfigFiles {
  private static final String POOL = "{resp_listen: %d, servers: [\"127.0.0.1:7101\"]}";

  @Test
  void theManualsBrokerListensOnLoopbackHoweverTheFileIsSaved() {
    String example = Manual.page("broker.md").examples("yaml").get(0);
    String saved = "\ufeff\r\n" + example.replace("broker", "Broker").replace("\n", "\r\n");

    assertThat(load(saved).broker())
        .isEqualTo(load(example).broker())
        .extracting(BrokerPlan::url)
        .isEqualTo("artemis://127.0.0.1:61616");
  }

  @Test
  void anyPasswordAndFolderSurviveTheUrlAndThePasswordIsNotShown() throws IOException {
    String password = "p@ss/w:r?d %&+ü";
    Files.writeString(folder.resolve("secret"), password + "\n");
    var plan =
        (BrokerPlan.Embedded)
            load("broker: {listen: \"0.0.0.0:61616\", password_file: secret}").broker();

    BrokerUrl start = BrokerUrl.parse(plan.urlToStart(Path.of("/my data/50%@")));
    assertThat(start.password()).isEqualTo(password);
    assertThat(start.path()).isEqualTo("/my data/50%@");
    assertThat(BrokerUrl.parse(plan.url()).hosts()).containsExactly("127.0.0.1:61616");
    assertThat(plan.toString()).doesNotContain("p@ss");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          broker: {listen: "0.0.0.0:61616"} | would ask them for no password; add password_file
          broker: {user: shop} | a user needs a password
          broker: {max_size: 1k} | use 1m or more
          broker: {url: "kafka://k:9092", listen: 1} | listen does not go with url
          broker: {url: "embedded:data"} | write 'listen: 61616'
          broker: {url: "artemis://me:se/cret@host"} | cannot read the broker URL
          edge: {listen: 80, routes: [{queue: q}]} | a queue route needs a broker
          {broker: {listen: 1}, edge: {listen: 80, routes: [{queue: q}]}} | add one under 'pools'
          {broker: {listen: 1}, POOLS, edge: {listen: 80, routes: [{queue: q}]}} | add result_pool, with one of a, b
          {broker: {listen: 1}, POOLS, edge: {listen: 80, result_pool: c, routes: [{queue: q}]}} | there is no pool 'c'
          edge: {listen: 80, routes: [{path: /a, queue: q, result_life: 1m}, {queue: q}]} | give them the same result_life
          edge: {listen: 80, routes: [{queue: "a b"}]} | is not a queue's name
          edge: {listen: 80, routes: [{queue: q, max_body: 1m}]} | use 1 to 768k
          edge: {listen: 80, routes: [{queue: q, cache: false}]} | cache goes only with other
          edge: {listen: 80, routes: [{files: ., max_body: 1k}]} | max_body goes only with queue
          """)
  void aMistakeIsNamedWithItsFix(String file, String message) {
    String pools = "pools: {a: %s, b: %s}".formatted(POOL.formatted(2), POOL.formatted(3));

    assertThat(refusal(file.replace("POOLS", pools))).contains(message).doesNotContain("cret");
  }
}
