package dev.ringway.edge.cache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.store.Store;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LargeBodyTest {
  private static final String FRESH = "Cache-Control: max-age=60";
  private static final int PIECE = Content.PIECE_BYTES;
  private static final String BODY = Stage.text(3 * PIECE + 17);

  @RegisterExtension final Stage stage = new Stage();

  private void evictPiece(int index) {
    stage.cache.shelf.remove(Key.ofPiece(stage.cache.shelf.store, 1, index));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, PIECE - 1, PIECE, PIECE + 1, 2 * PIECE, 3_000_000})
  void aBodyComesBackWholeAndInRangesWhereverItsPiecesEnd(int length) {
    String body = Stage.text(length);
    int from = length / 3;

    assertThat(stage.fill("/", body, FRESH, "ETag: \"1\"").body()).isEqualTo(body);
    assertThat(stage.get("/").body()).isEqualTo(body);
    stage.pass(70);
    Answer part = stage.get("/", "Range: bytes=" + from + "-");
    stage.origin.take().head(304).end();
    assertThat(part.body()).isEqualTo(body.substring(from));
    assertThat(stage.get("/").body()).isEqualTo(body);
  }

  @Test
  void aBodyThatLacksAPieceIsAMiss() {
    stage.fill("/", BODY, FRESH);
    evictPiece(2);

    assertThat(stage.has("/")).isFalse();
    assertThat(stage.figure("items")).isZero();
  }

  @ParameterizedTest
  @CsvSource({"206, 1, true", "200, 1, true", "200, 2, false", "404, 1, false"})
  void aPieceEvictedUnderAReaderIsFetchedIfItIsOfTheSameVersion(
      int status, int version, boolean resumed) {
    stage.fill("/", BODY, FRESH, "ETag: \"1\"");
    Answer slow = stage.send("GET", "/", Answer.stalled(), "Range: bytes=5-" + 3 * PIECE);
    evictPiece(1);
    slow.read();
    FakeOrigin.Call rest = stage.origin.take();
    String range =
        "Content-Range: bytes %d-%d/%d".formatted(PIECE, BODY.length() - 1, BODY.length());
    rest.respond(
        status, BODY.substring(status == 206 ? PIECE : 0), "ETag: \"" + version + "\"", range);

    assertThat(rest.header("Range")).isEqualTo("bytes=" + PIECE + "-");
    assertThat(slow.isAborted()).isEqualTo(!resumed);
    assertThat(resumed ? slow.body() : slow.soFar())
        .isEqualTo(BODY.substring(5, resumed ? 3 * PIECE + 1 : PIECE));
  }

  @Test
  void aBodyAnnouncedAsTooLargeIsPassedOnAtTheClientsPace() {
    stage.use(new CacheLimits(8 << 20, PIECE), CachePolicy.DEFAULTS);
    Answer slow = stage.send("GET", "/", Answer.stalled());
    FakeOrigin.Call call = stage.origin.take().head(200, FRESH, "Content-Length: " + BODY.length());

    assertThat(call.paused).isTrue();
    slow.read();
    call.send(BODY).end();
    assertThat(slow.body()).isEqualTo(BODY);
    assertThat(slow.header("Cache-Status")).endsWith("detail=too-large");
    assertThat(stage.figure("items")).isZero();
  }

  @Test
  void aBodyThatOutgrowsTheWholeCacheStillReachesItsReadersInBoundedMemory() {
    stage.use(new CacheLimits(4 << 20, 4 * PIECE), CachePolicy.DEFAULTS);
    Answer slow = stage.send("GET", "/", Answer.stalled());
    Answer other = stage.send("GET", "/", Answer.stalled());
    FakeOrigin.Call call = stage.origin.take().head(200, FRESH).send(BODY).send(BODY);
    assertThat(call.paused).isTrue();

    slow.read();
    other.read();
    assertThat(call.paused).isFalse();
    for (int more = 0; more < 14; more++) {
      call.send(BODY);
      assertThat(stage.figure("items")).isLessThan(10);
    }
    call.end();

    assertThat(List.of(slow, other)).allMatch(each -> each.body().equals(BODY.repeat(16)));
    assertThat(stage.has("/")).isFalse();
  }

  @Test
  void suchABodyIsGivenUpWhenItsLastReaderLeaves() {
    stage.use(new CacheLimits(4 << 20, PIECE), CachePolicy.DEFAULTS);
    Answer slow = stage.send("GET", "/", Answer.stalled());
    FakeOrigin.Call call = stage.origin.take().head(200, FRESH).send(BODY);
    slow.hangUp();

    assertThat(call.cancelled).isTrue();
    assertThat(stage.figure("items")).isZero();
  }

  @Test
  void theLargestObjectFindsRoomInAFullCache() {
    stage.use(CacheLimits.of(8 << 20), CachePolicy.DEFAULTS);
    String small = Stage.text(100_000);
    for (int each = 0; each < 100; each++) {
      stage.fill("/" + each, small, FRESH);
      stage.has("/" + each);
    }
    String largest = Stage.text(1 << 20);
    stage.fill("/", largest, FRESH);

    assertThat(stage.figure("evictions")).isPositive();
    assertThat(stage.get("/").body()).isEqualTo(largest);
  }

  @Test
  void fetchesBeyondTheBufferLimitArePassedOnWithoutBeingStored() {
    List<FakeOrigin.Call> open = new ArrayList<>();
    for (int each = 0; each < HttpCache.MAX_BUFFERED_BYTES / PIECE; each++) {
      stage.get("/" + each);
      open.add(stage.origin.take().head(200, FRESH));
    }
    Answer answer = stage.fill("/", "page", FRESH);
    open.forEach(FakeOrigin.Call::fail);

    assertThat(answer.body()).isEqualTo("page");
    assertThat(answer.header("Cache-Status")).endsWith("detail=no-room");
  }

  @Test
  void aHeadOrUrlThatIsTooLongIsPassedOn() {
    String url = "/" + "u".repeat(Store.MAX_KEY_BYTES);

    assertThat(stage.fill("/", "page", FRESH, "Long: " + Stage.text(70_000)).body())
        .isEqualTo("page");
    assertThat(stage.fill(url, "page", FRESH).body()).isEqualTo("page");
    assertThat(stage.figure("items")).isZero();
  }
}
