package dev.ringway.edge.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.netty.handler.codec.http.HttpResponseStatus;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CollapseTest {
  private static final String FRESH = "Cache-Control: max-age=60";

  @RegisterExtension final Stage stage = new Stage();

  private List<Answer> crowd(int size, String... headers) {
    return Stream.generate(() -> stage.get("/", headers)).limit(size).toList();
  }

  @Test
  void aHundredMissesOnTwoThreadsAreOneFetchThatStreamsToAll() {
    List<Answer> crowd = crowd(100);
    FakeOrigin.Call call = stage.origin.take().head(200, FRESH).send("first ");
    Answer latecomer = stage.get("/");

    assertThat(crowd).extracting(Answer::soFar).containsOnly("first ");
    call.send("second").end();
    assertThat(crowd).extracting(Answer::body).containsOnly("first second");
    assertThat(latecomer.body()).isEqualTo("first second");
    assertThat(latecomer.header("Cache-Status")).isEqualTo("ringway; fwd=uri-miss; collapsed");
    assertThat(stage.get("/").header("Content-Length")).isEqualTo("12");
    assertThat(stage.cache.stats())
        .containsEntry("collapsed", 100L)
        .containsEntry("fetches_stored", 1L);
  }

  @Test
  void aLeaderThatHangsUpAndAWaiterThatStallsHurtNobody() {
    String body = Stage.text(700_000);
    Answer leader = stage.get("/");
    Answer slow = stage.send("GET", "/", Answer.stalled());
    Answer quick = stage.get("/");
    leader.hangUp();
    FakeOrigin.Call call = stage.origin.take().head(200, FRESH).send(body);

    assertThat(call.paused || call.cancelled).isFalse();
    call.end();
    assertThat(quick.body()).isEqualTo(body);
    assertThat(slow.soFar()).isEmpty();
    assertThat(slow.read().body()).isEqualTo(body);
  }

  @Test
  void aFetchThatNobodyElseCanUseEndsWithItsClient() {
    stage.get("/", "Cookie: id=7").hangUp();

    assertThat(stage.origin.take().cancelled).isTrue();
    assertThat(stage.figure("fetches_abandoned")).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void aSharedFetchEndsWhenItsLastClientLeavesBeforeTheHead(int clients) {
    List<Answer> crowd = crowd(clients);
    FakeOrigin.Call call = stage.origin.take();
    for (Answer each : crowd) {
      assertThat(call.cancelled).isFalse();
      each.hangUp();
    }

    assertThat(call.cancelled).isTrue();
    assertThat(stage.fill("/", "page", FRESH).body()).isEqualTo("page");
  }

  @Test
  void anEndlessStreamThatNobodyReadsIsGivenUp() {
    Answer only = stage.get("/");
    FakeOrigin.Call call = stage.origin.take().head(200, FRESH).send("tick");
    only.hangUp();
    stage.pass(61);

    assertThat(call.send("tock").cancelled).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"Cache-Control: private", "Cache-Control: no-cache | ETag: \"1\""})
  void aUrlThatCannotBeSharedReleasesAllAtOnceAndThenMakesNobodyWait(String headers) {
    List<Answer> crowd = crowd(5);
    FakeOrigin.Call first = stage.origin.take().head(200, headers);
    assertThat(stage.origin.waiting()).isEqualTo(4);
    first.send("own 0").end();
    for (int each = 1; each < 5; each++) {
      stage.origin.take().respond(200, "own " + each, headers);
    }
    assertThat(crowd).extracting(Answer::body).doesNotHaveDuplicates();

    crowd(3);
    assertThat(stage.origin.waiting()).isEqualTo(3);
    for (int each = 0; each < 3; each++) {
      stage.origin.take().respond(200, "for all", FRESH);
    }

    stage.pass(61);
    List<Answer> later = crowd(3);
    stage.origin.take().respond(200, "again", FRESH);
    assertThat(later).extracting(Answer::body).containsOnly("again");
  }

  @Test
  void waitersForAnotherVariantShareASecondFetch() {
    List<Answer> french = crowd(3, "Accept-Language: fr");
    List<Answer> dutch = crowd(3, "Accept-Language: nl");
    stage.origin.take().respond(200, "bonjour", FRESH, "Vary: Accept-Language");
    stage.origin.take().respond(200, "hallo", FRESH, "Vary: Accept-Language");

    assertThat(french).extracting(Answer::body).containsOnly("bonjour");
    assertThat(dutch).extracting(Answer::body).containsOnly("hallo");
  }

  @Test
  void oneValidationServesAllEvenFromAnOriginSlowerThanTheLifetime() {
    stage.fill("/", "page", "Cache-Control: max-age=1", "ETag: \"1\"");
    stage.pass(5);
    List<Answer> crowd = crowd(5);
    stage.pass(3);
    stage.origin.take().head(304).end();

    assertThat(crowd).extracting(Answer::body).containsOnly("page");
  }

  @Test
  void afterAFailureWaitersGetTheStaleResponseOrTryThemselves() {
    List<Answer> cold = crowd(2);
    stage.origin.take().fail();
    stage.origin.take().respond(200, "page", FRESH);
    assertThat(cold.get(0).isAborted()).isTrue();
    assertThat(cold.get(1).body()).isEqualTo("page");

    stage.pass(70);
    List<Answer> warm = crowd(4);
    stage.origin.take().fail();
    assertThat(warm).extracting(Answer::body).containsOnly("page");
    assertThat(warm.get(3).header("Cache-Status"))
        .isEqualTo("ringway; fwd=stale; ttl=-10; detail=unreachable");
  }

  @ParameterizedTest
  @CsvSource({"'', true", "Content-Length: 9, true", "Content-Length: 9, false"})
  void aCutOffBodyIsBrokenForEveryReaderAndNotStored(String length, boolean aborts) {
    List<Answer> crowd = crowd(3);
    FakeOrigin.Call call = stage.origin.take().head(200, FRESH, length).send("half");
    if (aborts) {
      call.fail();
    } else {
      call.end();
    }

    assertThat(crowd).allMatch(Answer::isAborted);
    assertThat(stage.has("/")).isFalse();
    assertThat(stage.figure("fetches_cut_off")).isEqualTo(1);
  }

  @Test
  void aBodyThatEndsOnlyByClosingIsNotStored() {
    Answer answer = stage.get("/");
    FakeOrigin.Call call = stage.origin.take();
    call.step(call.response::unframed).head(200, FRESH).send("perhaps half").end();

    assertThat(answer.body()).isEqualTo("perhaps half");
    assertThat(stage.has("/")).isFalse();
  }

  @Test
  void aWaiterDoesNotWaitForEver() {
    stage.use(CacheLimits.of(8 << 20), CachePolicy.DEFAULTS.withMaxWait(Duration.ofMillis(20)));
    List<Answer> crowd = crowd(2);
    FakeOrigin.Call stuck = stage.origin.take();
    await().until(() -> stage.origin.waiting() == 1);
    stage.origin.take().respond(200, "own");

    assertThat(crowd.get(1).body()).isEqualTo("own");
    stuck.fail();
  }

  @Test
  void waitersBeyondTheLimitAreRefusedAtOnce() {
    stage.get("/");
    FakeOrigin.Call call = stage.origin.take();
    call.step(
        () ->
            IntStream.range(0, Meeting.MAX_WAITERS)
                .forEach(each -> stage.handler.handle(call.request, new Answer())));

    assertThat(stage.get("/").status()).isEqualTo(503);
    call.respond(200, "page", FRESH);
    await().until(() -> stage.figure("collapsed") == Meeting.MAX_WAITERS);
  }

  @Test
  void earlyHintsGoToTheLeaderAlone() {
    List<Answer> crowd = crowd(2);
    FakeOrigin.Call call = stage.origin.take();
    call.step(
        () -> call.response.interim(HttpResponseStatus.EARLY_HINTS, Stage.headers("Link: </a>")));
    call.respond(200, "page", FRESH);

    assertThat(crowd).extracting(each -> each.interims).containsExactly(List.of(103), List.of());
  }
}
