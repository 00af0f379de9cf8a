package dev.ringway.edge.cache;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A reader whose next piece is gone gets the rest from the origin, but never a mixed body. */
class ResumeTest {
  private static final String FRESH = "Cache-Control: max-age=60";
  private static final String WEAK = "ETag: W/\"1\"";
  private static final int PIECE = Content.PIECE_BYTES;
  private static final String BODY = Stage.text(3 * PIECE + 17);

  @RegisterExtension final Stage stage = new Stage();

  private Answer readerOfAnEvictedBody(String... requestHeaders) {
    stage.fill("/", BODY, FRESH, WEAK);
    Answer slow = stage.send("GET", "/", Answer.stalled(), requestHeaders);
    stage.cache.shelf.remove(Key.ofPiece(stage.cache.shelf.store, 1, 1));
    return slow.read();
  }

  private Answer readerLeftBehindInAStream(String validator) {
    stage.use(new CacheLimits(4 << 20, PIECE), CachePolicy.DEFAULTS);
    Answer quick = stage.get("/");
    Answer slow = stage.send("GET", "/", Answer.stalled());
    stage.origin.take().head(200, FRESH, validator).send(BODY).send(BODY).end();
    assertThat(quick.body()).isEqualTo(BODY + BODY);
    return slow.read();
  }

  @Test
  void withoutAStrongValidatorTheBodyIsFetchedAgain() {
    Answer slow = readerOfAnEvictedBody();
    FakeOrigin.Call again = stage.origin.take().head(200, WEAK);
    again.send(BODY.substring(0, 9)).send(BODY.substring(9)).end();

    assertThat(slow.body()).isEqualTo(BODY);
  }

  @Test
  void soIsThatOfARange() {
    Answer slow = readerOfAnEvictedBody("Range: bytes=5-" + 2 * PIECE);
    FakeOrigin.Call again = stage.origin.take();
    again.respond(200, BODY, WEAK);

    assertThat(again.header("Range")).isNull();
    assertThat(slow.body()).isEqualTo(BODY.substring(5, 2 * PIECE + 1));
  }

  @ParameterizedTest
  @ValueSource(strings = {"start", "tag", "status", "longer", "shorter"})
  void aSecondAnswerThatDiffersBreaksTheStream(String difference) {
    Answer slow = readerOfAnEvictedBody();
    FakeOrigin.Call again = stage.origin.take();
    again.head(difference.equals("status") ? 404 : 200, difference.equals("tag") ? "" : WEAK);
    switch (difference) {
      case "start" -> again.send("!" + BODY.substring(1));
      case "longer" -> again.send(BODY).send("!");
      case "shorter" -> again.send(BODY.substring(0, 2 * PIECE));
      default -> again.send(BODY);
    }
    again.end();

    assertThat(slow.isAborted()).isTrue();
    assertThat(slow.soFar().length()).isLessThan(BODY.length());
  }

  @Test
  void aReaderLeftBehindInAStreamGetsItFromTheOrigin() {
    Answer slow = readerLeftBehindInAStream("");
    stage.origin.take().head(200).send(BODY).send(BODY).end();

    assertThat(slow.body()).isEqualTo(BODY + BODY);
  }

  @ParameterizedTest
  @CsvSource({"100, true", "5000, false", "*, false"})
  void aRangeEndsAStreamOnlyIfItReachesTheEnd(String total, boolean whole) {
    Answer slow = readerLeftBehindInAStream("ETag: \"1\"");
    String range = "Content-Range: bytes 0-99/" + total;
    stage.origin.take().respond(206, BODY.substring(0, 100), "ETag: \"1\"", range);

    assertThat(slow.isAborted()).isEqualTo(!whole);
  }
}
