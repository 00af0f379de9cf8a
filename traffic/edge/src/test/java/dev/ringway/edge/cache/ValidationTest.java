package dev.ringway.edge.cache;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValidationTest {
  private static final String FIRST = "Cache-Control: max-age=10 | ETag: \"1\"";

  @RegisterExtension final Stage stage = new Stage();

  @Test
  void a304RenewsTheHeadersAndKeepsTheBody() {
    stage.fill("/", "page", FIRST, "Kept: a", "Changed: old");
    stage.pass(20);
    Answer answer = stage.get("/", "If-None-Match: \"0\"");
    FakeOrigin.Call call = stage.origin.take();
    call.head(304, "Cache-Control: max-age=100", "Changed: new", "Content-Length: 0").end();
    stage.pass(50);

    assertThat(call.header("If-None-Match")).isEqualTo("\"1\"");
    assertThat(answer.header("Cache-Status")).isEqualTo("ringway; fwd=stale; fwd-status=304");
    for (Answer each : List.of(answer, stage.get("/"))) {
      assertThat(each.body()).isEqualTo("page");
      assertThat(each.header("Content-Length")).isEqualTo("4");
      assertThat(each.header("Kept") + each.header("Changed")).isEqualTo("anew");
    }
  }

  @Test
  void a304AboutAnotherVersionIsFollowedByAPlainFetch() {
    stage.fill("/", "old", FIRST);
    stage.pass(20);
    Answer answer = stage.get("/");
    stage.origin.take().head(304, "ETag: \"2\"").end();
    FakeOrigin.Call again = stage.origin.take();
    again.respond(200, "new");

    assertThat(again.header("If-None-Match")).isNull();
    assertThat(answer.body()).isEqualTo("new");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '>',
      textBlock =
          """
          If-None-Match: "x", W/"1" > 304 > '' >
          If-None-Match: "x\\", "1" > 304 > '' >
          If-None-Match: * > 304 > '' >
          If-None-Match: "x" | If-Modified-Since: Fri, 15 Jan 2027 08:00:00 GMT > 200 > abcdefgh >
          If-Modified-Since: Fri, 15 Jan 2027 07:00:00 GMT > 304 > '' >
          If-Modified-Since: Fri, 15 Jan 2027 06:59:59 GMT > 200 > abcdefgh >
          Range: bytes=2-4 > 206 > cde > bytes 2-4/8
          Range: bytes=6-99999999999999999999 > 206 > gh > bytes 6-7/8
          Range: bytes=5- > 206 > fgh > bytes 5-7/8
          Range: bytes=-2 > 206 > gh > bytes 6-7/8
          Range: bytes=-20 > 206 > abcdefgh > bytes 0-7/8
          Range: bytes=8- > 416 > '' > bytes */8
          Range: bytes=-0 > 416 > '' > bytes */8
          Range: bytes=4-2 > 200 > abcdefgh >
          Range: bytes=0-1,4-5 > 200 > abcdefgh >
          Range: bytes=0-0 | If-Range: "1" > 206 > a > bytes 0-0/8
          Range: bytes=0-0 | If-Range: W/"1" > 200 > abcdefgh >
          Range: bytes=0-0 | If-Range: Fri, 15 Jan 2027 07:00:00 GMT > 206 > a > bytes 0-0/8
          Range: bytes=0-0 | If-Range: Fri, 15 Jan 2027 07:00:01 GMT > 200 > abcdefgh >
          """)
  void conditionsAndRangesAreAnsweredAlikeOnAMissAndOnAHit(
      String asked, int status, String body, String range) {
    Answer miss = stage.get("/", asked);
    FakeOrigin.Call call = stage.origin.take();
    call.respond(200, "abcdefgh", FIRST, "Last-Modified: " + stage.date(-3600));

    assertThat(call.request.headers()).isEmpty();
    for (Answer each : List.of(miss, stage.get("/", asked))) {
      assertThat(each.status()).isEqualTo(status);
      assertThat(each.body()).isEqualTo(body);
      assertThat(each.header("Content-Range")).isEqualTo(range);
      assertThat(each.header("Content-Length"))
          .isEqualTo(status == 304 ? null : "" + body.length());
    }
  }

  @ParameterizedTest
  @CsvSource({"0-, 206, abcdefgh", "0-1, 206, ab", "3-5, 206, def", "-2, 206, gh", "8-, 416, ''"})
  void aNearRangeOfWhatCannotBeStoredIsCutFromTheOneAnswer(String range, int status, String body) {
    Answer answer = stage.get("/", "Range: bytes=" + range);
    FakeOrigin.Call call = stage.origin.take();
    call.head(200, "Cache-Control: no-store", "Content-Length: 8").send("abcd").send("efgh").end();

    assertThat(stage.origin.waiting()).isZero();
    assertThat(answer.status()).isEqualTo(status);
    assertThat(answer.body()).isEqualTo(body);
    assertThat(answer.header("Content-Length")).isEqualTo("" + body.length());
  }

  @Test
  void aFarRangeOfWhatCannotBeStoredIsAskedForAsItCame() {
    Answer answer = stage.get("/", "Range: bytes=5000001-5000002");
    FakeOrigin.Call whole = stage.origin.take().head(200, FIRST, "Content-Length: 2000000000");
    FakeOrigin.Call part = stage.origin.take();
    part.respond(206, "bc", FIRST, "Content-Range: bytes 5000001-5000002/2000000000");
    stage.get("/", "Range: bytes=5-6");

    assertThat(whole.cancelled).isTrue();
    assertThat(part.header("Range")).isEqualTo("bytes=5000001-5000002");
    assertThat(answer.body()).isEqualTo("bc");
    assertThat(stage.origin.take().header("Range")).isEqualTo("bytes=5-6");
  }

  @Test
  void aClientThatHasAPrivateResponseStillGets304() {
    Answer answer = stage.get("/", "If-None-Match: \"1\"");
    stage.origin.take().respond(200, "page", "Cache-Control: private", "ETag: \"1\"");

    assertThat(answer.status()).isEqualTo(304);
    assertThat(answer.body()).isEmpty();
  }

  @Test
  void headIsAnsweredFromAGetAndRenewsItButIsNeverStoredAsOne() {
    stage.send("HEAD", "/", new Answer());
    stage.origin.take().head(200, FIRST, "Content-Length: 4").end();
    stage.fill("/", "page", FIRST);

    Answer head = stage.send("HEAD", "/", new Answer());
    assertThat(head.body()).isEmpty();
    assertThat(head.header("Content-Length")).isEqualTo("4");

    stage.pass(20);
    stage.send("HEAD", "/", new Answer());
    stage.origin.take().head(200, FIRST, "Content-Length: 4").end();
    assertThat(stage.get("/").body()).isEqualTo("page");
  }

  @Test
  void aStaleResponseIsServedDuringOneRefreshAndAKilledRefreshIsStartedAgain() {
    stage.fill("/", "old", "Cache-Control: max-age=10, stale-while-revalidate=30");
    stage.pass(15);
    assertThat(stage.get("/").header("Cache-Status")).isEqualTo("ringway; hit; ttl=-5");
    assertThat(stage.get("/").body()).isEqualTo("old");
    assertThat(stage.origin.waiting()).isEqualTo(1);

    stage.origin.take().head(200, FIRST, "Content-Length: 3").send("n").fail();
    assertThat(stage.get("/").body()).isEqualTo("old");
    stage.origin.take().respond(200, "new", FIRST);

    assertThat(stage.get("/").body()).isEqualTo("new");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '>',
      textBlock =
          """
          max-age=10 > 20 > false > true
          max-age=10 > 611 > false > false
          max-age=10, stale-if-error=1000 > 900 > true > true
          max-age=10, stale-if-error=1000 > 1010 > false > false
          s-maxage=10 > 20 > false > false
          s-maxage=10, stale-if-error=30 > 20 > true > true
          max-age=10, must-revalidate, stale-if-error=30 > 20 > false > false
          max-age=10, proxy-revalidate > 20 > false > false
          max-age=0 > 1 > false > false
          """)
  void aStaleResponseStandsInOnlyWhereThatIsAllowed(
      String directives, int age, boolean forError, boolean forSilence) {
    stage.fill("/", "old", "Cache-Control: " + directives, "ETag: \"1\"");
    stage.pass(age);
    Answer afterError = stage.get("/");
    stage.origin.take().respond(503, "sorry");
    Answer afterSilence = stage.get("/");
    stage.origin.take().fail();

    assertThat(afterError.body()).isEqualTo(forError ? "old" : "sorry");
    assertThat(afterSilence.soFar()).isEqualTo(forSilence ? "old" : "");
    assertThat(afterSilence.isAborted()).isEqualTo(!forSilence);
  }

  @Test
  void aSlowFetchDoesNotReplaceALaterOne() {
    stage.get("/");
    FakeOrigin.Call slow = stage.origin.take();
    stage.pass(1);
    stage.get("/", "Cache-Control: no-cache");
    stage.origin.take().respond(200, "new", FIRST);
    slow.respond(200, "old", FIRST);

    assertThat(stage.get("/").body()).isEqualTo("new");
  }
}
