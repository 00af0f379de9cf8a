package dev.ringway.edge.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FreshnessTest {
  @RegisterExtension final Stage stage = new Stage();

  @ParameterizedTest
  @CsvSource(
      delimiter = '>',
      quoteCharacter = '`',
      textBlock =
          """
          Cache-Control: max-age=45 > 45
          Cache-Control: MAX-AGE="045", unknown > 45
          Cache-Control: max-age=45 | Cache-Control: max-age=20 > 20
          Cache-Control: max-age=5, s-maxage=70 > 70
          Cache-Control: note="a, max-age=900, b", max-age=7 > 7
          Cache-Control: max-age=45 | Age: 15, 40 > 30
          Cache-Control: max-age=45 | Age: old > 45
          Cache-Control: max-age=45 | Date: Fri, 15 Jan 2027 07:59:39 GMT > 25
          Cache-Control: max-age=45 | Expires: never > 45
          Cache-Control: max-age=45, no-store, must-understand > 45
          Expires: Fri, 15 Jan 2027 08:01:00 GMT > 60
          Expires: Friday, 15-Jan-27 08:01:00 GMT > 60
          Expires: Fri Jan 15 08:01:00 2027 > 60
          Expires: Fri, 15 Jan 2027 08:00:60 GMT > 59
          CDN-Cache-Control: max-age=80;why="x", other=(a b) | Cache-Control: no-store > 80
          CDN-Cache-Control: max-age=80, private=?0 > 80
          CDN-Cache-Control: max-age=1.5 | Cache-Control: max-age=9 > 9
          CDN-Cache-Control: max-age=80, !! | Cache-Control: max-age=9 > 9
          Last-Modified: Fri, 15 Jan 2027 07:50:00 GMT > 60
          Last-Modified: Wed, 15 Jan 2020 07:50:00 GMT > 600
          """)
  void aResponseIsFreshForExactlyItsLifetime(String headers, int seconds) {
    stage.fill("/", "page", headers);

    stage.pass(seconds - 1);
    assertThat(stage.has("/")).isTrue();
    stage.pass(1);
    assertThat(stage.has("/")).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "ETag: \"1\"",
        "Cache-Control: max-age=-5",
        "Cache-Control: max-age=soon | Expires: Fri, 15 Jan 2027 09:00:00 GMT",
        "Cache-Control: max-age=60, No-Store",
        "Cache-Control: max-age=60, no-cache | ETag: \"1\"",
        "Cache-Control: max-age=60 | Age: 99999999999999999999",
        "Cache-Control: max-age=60 | Trailer: Checksum",
        "Cache-Control: max-age=60 | Content-Type: text/event-stream",
        "Cache-Control: max-age=60 | CDN-Cache-Control: no-store",
        "CDN-Cache-Control: public | Expires: Fri, 15 Jan 2027 09:00:00 GMT",
        "Expires: Fri, 15 Jan 2027 09:00:00 CET",
        "Expires: Tue, 30 Feb 2027 09:00:00 GMT",
        "Expires: 0 | Last-Modified: Wed, 15 Jan 2020 07:50:00 GMT",
        "Pragma: no-cache | Last-Modified: Wed, 15 Jan 2020 07:50:00 GMT"
      })
  void theseAreNeverReusedWithoutAsking(String headers) {
    assertThat(stage.fill("/", "page", headers).body()).isEqualTo("page");

    assertThat(stage.has("/")).isFalse();
  }

  @ParameterizedTest
  @CsvSource({
    "404, true, true",
    "301, true, true",
    "204, true, true",
    "302, false, true",
    "503, false, true",
    "401, false, false",
    "429, false, false",
    "206, false, false"
  })
  void theStatusDecidesWhetherALifetimeIsGuessedOrEvenBelieved(
      int status, boolean guessed, boolean stated) {
    stage.get("/guessed");
    stage.origin.take().respond(status, "", "Last-Modified: " + stage.date(-5000));
    stage.get("/stated");
    stage.origin.take().respond(status, "", "Cache-Control: max-age=60");

    assertThat(stage.has("/guessed")).isEqualTo(guessed);
    assertThat(stage.has("/stated")).isEqualTo(stated);
  }

  @Test
  void aUrlWithAQueryGetsNoGuessedLifetime() {
    stage.fill("/?q=1", "page", "Last-Modified: " + stage.date(-5000));

    assertThat(stage.has("/?q=1")).isFalse();
  }

  @Test
  void theOriginsAgeCountsAndAHitCarriesOneAgeHeader() {
    Answer miss =
        stage.fill("/", "page", "Cache-Control: max-age=60", "Age: 50", "Cache-Status: far; hit");
    stage.pass(5);
    Answer hit = stage.get("/");

    assertThat(miss.header("Cache-Status")).isEqualTo("far; hit, ringway; fwd=uri-miss; stored");
    assertThat(hit.cameReady).isTrue();
    assertThat(hit.body()).isEqualTo("page");
    assertThat(hit.header("Age")).isEqualTo("55");
    assertThat(hit.header("Date")).isEqualTo(stage.date(-5));
    assertThat(hit.header("Cache-Status")).isEqualTo("far; hit, ringway; hit; ttl=5");
    stage.pass(5);
    assertThat(stage.has("/")).isFalse();
  }

  @ParameterizedTest
  @CsvSource({
    "no-cache, 30, false",
    "no-store, 30, false",
    "max-age=0, 0, false",
    "max-age=40, 30, true",
    "max-age=20, 30, false",
    "min-fresh=20, 30, true",
    "min-fresh=40, 30, false",
    "max-stale=20, 70, true",
    "max-stale=5, 70, false",
    "max-stale, 500, true"
  })
  void aClientMayAskForFresherOrStaler(String directive, int age, boolean served) {
    stage.fill("/", "page", "Cache-Control: max-age=60");
    stage.pass(age);

    assertThat(stage.has("/", "Cache-Control: " + directive)).isEqualTo(served);
  }

  @Test
  void aReloadDoesNotReachTheOriginForWhatIsImmutableNorWhereClientsAreNotObeyed() {
    stage.fill("/", "page", "Cache-Control: max-age=60, immutable");
    assertThat(stage.has("/", "Cache-Control: max-age=0")).isTrue();

    stage.handler = stage.cache.over(stage.origin, CachePolicy.DEFAULTS.withObeysClients(false));
    assertThat(stage.has("/", "Cache-Control: no-cache")).isTrue();
  }

  @Test
  void onlyIfCachedNeverReachesTheOrigin() {
    assertThat(stage.get("/", "Cache-Control: only-if-cached").status()).isEqualTo(504);
  }

  @Test
  void aSweepFreesWhatCanNoLongerBeUsed() {
    stage.fill("/plain", "page", "Cache-Control: max-age=60");
    stage.fill("/tagged", "page", "Cache-Control: max-age=60", "ETag: \"1\"");
    stage.pass(3600);
    stage.cache.sweep();

    assertThat(stage.figure("items")).isEqualTo(1);
  }

  @Test
  void badSettingsAreRefusedWithTheFix() {
    assertThatThrownBy(() -> CacheLimits.of(1000)).hasMessageContaining("4 MiB or more");
    assertThatThrownBy(() -> new CacheLimits(8 << 20, 4 << 20)).hasMessageContaining("a quarter");
    assertThatThrownBy(() -> CachePolicy.DEFAULTS.withName("a\r\nb"))
        .hasMessageContaining("use a letter");
    assertThatThrownBy(() -> CachePolicy.DEFAULTS.withMaxWait(Duration.ofSeconds(-1)))
        .hasMessageContaining("use 0 to");
  }
}
