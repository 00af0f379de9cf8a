package dev.ringway.edge.cache;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PrivacyTest {
  private static final String FRESH = "Cache-Control: max-age=60";

  @RegisterExtension final Stage stage = new Stage();

  @ParameterizedTest
  @CsvSource(
      delimiter = '>',
      textBlock =
          """
          '' > Cache-Control: public, max-age=60 | Set-Cookie: id=7 > false
          '' > Cache-Control: private, max-age=60 > false
          '' > Cache-Control: private; max-age=60 | Expires: Fri, 15 Jan 2027 09:00:00 GMT > false
          '' > Cache-Control: max-age=60 | Vary: Accept, * > false
          '' > Cache-Control: max-age=60 | Vary: X-Forwarded-For > false
          '' > Cache-Control: max-age=60, private="Vary" | Vary: Accept > false
          Cookie: id=7 > Cache-Control: max-age=60 > false
          Cookie: id=7 > Last-Modified: Wed, 15 Jan 2020 07:50:00 GMT > false
          Cookie: id=7 > Cache-Control: public, max-age=60 > true
          Cookie: id=7 > CDN-Cache-Control: max-age=60 > true
          Cookie: id=7 > Cache-Control: public, max-age=60 | Vary: Cookie > false
          Authorization: Basic eA== > Cache-Control: max-age=60, must-revalidate > false
          Authorization: Basic eA== > Cache-Control: s-maxage=60 > true
          X-Vault-Token: 7 > Last-Modified: Wed, 15 Jan 2020 07:50:00 GMT > false
          X-JFrog-Art-Api: 7 > Last-Modified: Wed, 15 Jan 2020 07:50:00 GMT > false
          Remote_User: alice > Last-Modified: Wed, 15 Jan 2020 07:50:00 GMT > false
          Sec-Fetch-User: ?1 | User-Agent: a > Last-Modified: Wed, 15 Jan 2020 07:50:00 GMT > true
          X_Auth.Token: 7 > Cache-Control: max-age=60 > false
          x-api-KEY: 7 > Cache-Control: max-age=60 > false
          X-Script-Name: /admin > Cache-Control: public, max-age=60 > false
          X_Host: other.test > Cache-Control: public, max-age=60 > false
          """)
  void whatOneClientFetchedReachesAnotherOnlyIfItIsMeantForAll(
      String request, String response, boolean shared) {
    Answer own = stage.get("/", request);
    stage.origin.take().respond(200, "yours", response);

    assertThat(own.body()).isEqualTo("yours");
    assertThat(stage.has("/")).isEqualTo(shared);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '>',
      textBlock =
          """
          Cache-Control: max-age=60 > Cookie: id=7 > true
          Cache-Control: max-age=60 > Authorization: Basic eA== > false
          Cache-Control: public, max-age=60 > Authorization: Basic eA== > true
          Last-Modified: Wed, 15 Jan 2020 07:50:00 GMT > Cookie: id=7 > false
          Cache-Control: max-age=60 > X-HTTP-Method-Override: DELETE > false
          Cache-Control: max-age=60 > If-Match: "1" > false
          """)
  void whatAStrangerFetchedDoesNotSuitEveryRequest(
      String response, String request, boolean served) {
    stage.fill("/", "page", response);

    assertThat(stage.has("/", request)).isEqualTo(served);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Cache-Control: max-age=60, s-maxage=0",
        "Cache-Control: s-maxage=60, no-cache",
        "Cache-Control: private, no-store | CDN-Cache-Control: max-age=0",
        "CDN-Cache-Control: max-age=60, s-maxage=0"
      })
  void noLifetimeInASharedCacheDoesNotMakeAPagePublic(String response) {
    stage.get("/", "Cookie: id=alice");
    stage.origin.take().respond(200, "hello alice", response, "ETag: \"1\"");
    stage.get("/", "Cookie: id=bob");
    FakeOrigin.Call bobs = stage.origin.take();
    bobs.respond(200, "hello bob", response);

    assertThat(bobs.header("If-None-Match")).isNull();
  }

  @Test
  void theForwardProxyGuessesNoLifetime() {
    stage.handler = stage.cache.overOutbound(stage.origin, CachePolicy.DEFAULTS);
    stage.fill("/", "page", "Last-Modified: " + stage.date(-86_400));

    assertThat(stage.has("/")).isFalse();
  }

  @Test
  void aWithheldCookieGoesOnlyToTheClientThatFetched() {
    Answer first = stage.get("/");
    Answer waiter = stage.get("/");
    stage
        .origin
        .take()
        .respond(200, "page", FRESH + ", private=\"Set-Cookie\"", "Set-Cookie: id=7");

    assertThat(first.header("Set-Cookie")).isEqualTo("id=7");
    assertThat(waiter.header("Set-Cookie")).isNull();
    assertThat(stage.get("/").header("Set-Cookie")).isNull();
  }

  @Test
  void aCookieOnA304IsNeitherStoredNorGivenToAWaiter() {
    stage.fill("/", "page", FRESH, "ETag: \"1\"");
    stage.pass(70);
    Answer first = stage.get("/");
    Answer waiter = stage.get("/");
    stage.origin.take().head(304, "Set-Cookie: id=7").end();
    stage.origin.take().respond(200, "page", "Set-Cookie: id=8");

    assertThat(first.body() + first.header("Set-Cookie")).isEqualTo("pageid=7");
    assertThat(waiter.header("Set-Cookie")).isEqualTo("id=8");
  }

  @Test
  void usersWaitForNobodyAndNobodyWaitsForThem() {
    stage.get("/", "Cookie: id=7");
    stage.get("/");
    stage.get("/", "Cookie: id=8");
    stage.get("/", "Authorization: Basic eA==");

    for (int each = 0; each < 4; each++) {
      stage.origin.take().respond(200, "page");
    }
    assertThat(stage.figure("collapsed")).isZero();
  }

  @Test
  void aUserMayReadAlongWithAPublicResponseThatIsUnderWay() {
    stage.get("/", "Cookie: id=7");
    FakeOrigin.Call call = stage.origin.take().head(200, FRESH + ", public").send("pa");
    Answer other = stage.get("/", "Cookie: id=8");
    call.send("ge").end();

    assertThat(other.body()).isEqualTo("page");
  }

  @Test
  void aRefreshThatAUserSetsOffCarriesNoCookie() {
    stage.fill("/", "page", FRESH + ", stale-while-revalidate=60");
    stage.pass(70);
    stage.get("/", "Cookie: id=7");
    FakeOrigin.Call refresh = stage.origin.take();
    refresh.respond(200, "new", FRESH);

    assertThat(refresh.header("Cookie")).isNull();
    assertThat(stage.get("/").body()).isEqualTo("new");
  }

  @Test
  void cookiesCanBeDeclaredImpersonal() {
    stage.use(CacheLimits.of(8 << 20), CachePolicy.DEFAULTS.withPersonalHeaders(List.of()));
    stage.get("/", "Cookie: theme=dark");
    stage.origin.take().respond(200, "page", FRESH);

    assertThat(stage.has("/")).isTrue();
    assertThat(stage.has("/", "Authorization: Basic eA==")).isFalse();
  }

  @Test
  void schemeHostPortQueryAndDirectionAreAllPartOfTheKey() {
    stage.fill("http://shop.test/a?b", "page", FRESH);

    assertThat(
            List.of(
                "https://shop.test/a?b",
                "http://other.test/a?b",
                "http://shop.test:81/a?b",
                "/a",
                "/a?B"))
        .noneMatch(stage::has);
    stage.handler = stage.cache.overOutbound(stage.origin, CachePolicy.DEFAULTS);
    assertThat(stage.has("/a?b")).isFalse();
  }

  @Test
  void steeredRequestsAreCachedBesideTheOthers() {
    stage.get("/", "X-Scheme: https");
    stage.origin.take().respond(200, "secure", FRESH);
    stage.fill("/", "plain", FRESH);

    assertThat(stage.get("/", "X-Scheme: https").body()).isEqualTo("secure");
    assertThat(stage.get("/").body()).isEqualTo("plain");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '>',
      textBlock =
          """
          Accept-Encoding: gzip, br > accept-encoding: BR,gzip > true
          Accept-Encoding: gzip, br > Accept-Encoding: gzip > false
          Accept-Language: de, en > Accept-Language: en, de > false
          Accept-Language: de, en > Accept-Language: DE,en > true
          Plan: a, b > Plan: a | Plan: b > true
          Plan: a > Plan: A > false
          Plan: "a, b" > Plan: "a,b" > false
          Plan: > Other: a > false
          Plan: a | Other: a > Plan: a | Other: b > true
          """)
  void aVariantIsServedOnlyToRequestsThatAgreeOnWhatItVariesBy(
      String first, String second, boolean served) {
    stage.get("/", first);
    stage.origin.take().respond(200, "page", FRESH, "Vary: plan, Accept-Encoding, Accept-Language");

    assertThat(stage.has("/", second)).isEqualTo(served);
  }

  @Test
  void theOldestVariantMakesRoom() {
    for (int plan = 0; plan <= Variants.MAX_VARIANTS; plan++) {
      stage.get("/", "Plan: " + plan);
      stage.origin.take().respond(200, "page " + plan, FRESH, "Vary: Plan");
    }

    assertThat(stage.figure("items")).isEqualTo(Variants.MAX_VARIANTS + 1);
    assertThat(stage.has("/", "Plan: 0")).isFalse();
    assertThat(stage.get("/", "Plan: 1").body()).isEqualTo("page 1");
  }
}
