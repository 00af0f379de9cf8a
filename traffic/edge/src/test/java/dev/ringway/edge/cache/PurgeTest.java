package dev.ringway.edge.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PurgeTest {
  private static final String TAGGED = "Cache-Control: max-age=60 | Cache-Tag: shoes, sale";
  private static final List<String> URLS =
      List.of("/a", "https://shop.test/a", "/a?q", "/ab", "http://other.test/a", "/caf%C3%A9");

  @RegisterExtension final Stage stage = new Stage();

  private static Purge purge(String kind, String value) {
    return switch (kind) {
      case "url" -> Purge.url(value);
      case "prefix" -> Purge.prefix(value);
      default -> Purge.tag(value);
    };
  }

  @ParameterizedTest
  @CsvSource({
    "url, HTTP://Shop.Test:80/a#top, 0 1",
    "url, shop.test/a?q, 2",
    "url, /a, 0 1 4",
    "url, https://shop.test/café, 5",
    "prefix, http://shop.test/a, 0 1 2 3",
    "prefix, http://other.test, 4",
    "prefix, /a?, 2",
    "prefix, /, 0 1 2 3 4 5",
    "tag, n3, 3",
    "tag, sale, 0 1 2 3 4 5",
    "tag, sal, ''"
  })
  void aPurgeRemovesWhatItNamesAndNothingElse(String kind, String value, String gone) {
    URLS.forEach(
        url -> stage.fill(url, "page", TAGGED, "Surrogate-Key: all n" + URLS.indexOf(url)));
    stage.cache.purge(purge(kind, value));

    assertThat(
            URLS.stream()
                .filter(url -> !stage.has(url))
                .map(url -> "" + URLS.indexOf(url))
                .collect(Collectors.joining(" ")))
        .isEqualTo(gone);
  }

  @ParameterizedTest
  @CsvSource({
    "url, http://shop.test/a, false", "prefix, /a, false", "tag, sale, false",
    "url, http://shop.test/a, true", "prefix, /a, true", "tag, sale, true"
  })
  void aFetchInFlightIsNeitherStoredNorGivenToThoseWhoComeLater(
      String kind, String value, boolean afterHead) {
    Answer early = stage.get("/a");
    FakeOrigin.Call old = stage.origin.take();
    if (afterHead) {
      old.head(200, TAGGED);
    }
    stage.cache.purge(purge(kind, value));
    List<Answer> late = List.of(stage.get("/a"), stage.get("/a"));
    (afterHead ? old : old.head(200, TAGGED)).send("old").end();
    assertThat(stage.figure("items")).isZero();
    stage.origin.take().respond(200, "new", TAGGED);

    assertThat(early.body()).isEqualTo("old");
    assertThat(late).extracting(Answer::body).containsOnly("new");
    assertThat(stage.get("/a").body()).isEqualTo("new");
    assertThat(stage.figure("fetches_purged")).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aPurgedResponseComesBackNeitherByA304NorAsAStandIn(boolean confirmed) {
    stage.fill("/a", "old", TAGGED, "ETag: \"1\"");
    stage.pass(70);
    Answer answer = stage.get("/a");
    stage.cache.purge(Purge.tag("sale"));
    if (confirmed) {
      stage.origin.take().head(304).end();
    } else {
      stage.origin.take().fail();
      assertThat(answer.isAborted()).isTrue();
    }

    assertThat(stage.has("/a")).isFalse();
  }

  @Test
  void aVariantDoesNotComeBackWhenItsSiblingIsFetchedAgain() {
    for (String plan : List.of("a", "b")) {
      stage.get("/", "Plan: " + plan);
      stage.origin.take().respond(200, "old", TAGGED, "Vary: Plan");
    }
    stage.cache.purge(Purge.url("http://shop.test/"));
    stage.get("/", "Plan: a");
    stage.origin.take().respond(200, "new", TAGGED, "Vary: Plan");

    assertThat(stage.has("/", "Plan: b")).isFalse();
  }

  @Test
  void aPurgeOutlastsItsRecordAndWhatIsInUseOutlastsTheRecords() {
    stage.fill("/purged", "page", TAGGED);
    stage.fill("/busy", "page", "Cache-Control: max-age=60");
    stage.cache.purge(Purge.tag("sale"));
    for (int each = 0; each < 2 * Purges.MAX_RECORDS; each++) {
      stage.cache.purge(Purge.tag("other" + each));
      if (each % 10_000 == 0) {
        assertThat(stage.has("/busy")).isTrue();
      }
    }

    assertThat(stage.figure("purge_records")).isLessThanOrEqualTo(Purges.MAX_RECORDS);
    assertThat(stage.has("/purged")).isFalse();
    assertThat(stage.get("/busy").cameReady).as("checked on the long way").isFalse();
    assertThat(stage.get("/busy").cameReady).as("and then no more").isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    "POST, 201, true",
    "DELETE, 303, true",
    "BREW, 200, true",
    "PUT, 409, false",
    "OPTIONS, 200, false"
  })
  void aChangeRemovesItsUrlAndThoseThatItsResponseNamesOnTheSameHost(
      String method, int status, boolean removes) {
    List<String> urls = List.of("/orders/", "/orders/7", "http://other.test/x");
    urls.forEach(url -> stage.fill(url, "page", TAGGED));
    Answer answer = stage.send(method, "/orders/", new Answer());
    stage.origin.take().respond(status, "", "Location: 7", "Content-Location: http://other.test/x");

    assertThat(answer.header("Cache-Status")).isEqualTo("ringway; fwd=method");
    assertThat(urls).map(stage::has).containsExactly(!removes, !removes, true);
  }

  @ParameterizedTest
  @CsvSource({
    "/shop/cart, ?page=2, /shop/cart?page=2",
    "/shop/cart?add=1|2, list, /shop/list",
    "/shop/cart, /list?ids={1}, /list?ids={1}"
  })
  void aLocationIsResolvedWhateverItsQuery(String target, String location, String named) {
    stage.fill(named, "page", TAGGED);
    stage.send("POST", target, new Answer());
    stage.origin.take().respond(303, "", "Location: " + location);

    assertThat(stage.has(named)).isFalse();
  }

  @ParameterizedTest
  @CsvSource({"POST, true", "OPTIONS, false"})
  void aChangeWhoseClientLeavesBeforeTheAnswerRemovesItsUrl(String method, boolean removes) {
    stage.fill("/", "page", TAGGED);
    stage.send(method, "/", new Answer()).hangUp();

    assertThat(stage.origin.take().cancelled).isTrue();
    assertThat(stage.has("/")).isEqualTo(!removes);
  }

  @Test
  void aChangeWithAnUnknownOutcomeAlsoRemovesItsUrl() {
    stage.fill("/", "page", TAGGED);
    stage.send("POST", "/", new Answer());
    stage.origin.take().fail();

    assertThat(stage.has("/")).isFalse();
  }

  @ParameterizedTest
  @CsvSource({"leaves", "lost", "504"})
  void aGetThatOvertakesAnUnansweredChangeDoesNotStay(String ending) {
    Answer change = stage.send("POST", "/", new Answer());
    FakeOrigin.Call applying = stage.origin.take();
    switch (ending) {
      case "leaves" -> change.hangUp();
      case "lost" -> applying.fail();
      default -> applying.respond(504, "");
    }

    List<Integer> removedAt = new ArrayList<>();
    stage.fill("/", "old", "Cache-Control: max-age=3600");
    for (int second = 1; second <= 300; second++) {
      stage.pass(1);
      stage.cache.sweep();
      if (!stage.has("/")) {
        removedAt.add(second);
        stage.fill("/", "old", "Cache-Control: max-age=3600");
      }
    }

    assertThat(removedAt).containsExactly(1, 2, 4, 8, 16, 32, 64, 128);
  }

  @ParameterizedTest
  @CsvSource({
    "url, ''",
    "url, ftp://shop.test/",
    "prefix, http://",
    "url, http:///a",
    "tag, two words",
    "tag, ''"
  })
  void whatIsNeitherUrlNorTagIsRefusedWithTheFix(String kind, String value) {
    assertThatThrownBy(() -> purge(kind, value))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("; use ");
  }
}
