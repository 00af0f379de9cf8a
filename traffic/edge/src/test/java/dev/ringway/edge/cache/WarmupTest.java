package dev.ringway.edge.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WarmupTest {
  @RegisterExtension final Stage stage = new Stage();

  @Test
  void aListIsReadAsPeopleSaveIt() {
    assertThat(Warmup.parse("\uFEFFhttp://shop.test/a\r\n\r\n# soon\r\n  HTTPS://shop.test/b \r\n"))
        .containsExactly("http://shop.test/a", "HTTPS://shop.test/b");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"/a", "shop.test/a", "ftp://shop.test/", "http://shop.test/a http://shop.test/b"})
  void aBadLineIsNamed(String line) {
    assertThatThrownBy(() -> Warmup.parse("http://shop.test/\n\n" + line))
        .hasMessageStartingWith("line 3 is not");
  }

  @Test
  void aFewAreFetchedAtATimeAndThoseNotCachedAreReported() {
    List<String> urls =
        IntStream.range(0, 20).mapToObj(each -> "http://shop.test/" + each).toList();
    CompletableFuture<Warmup.Report> report = Warmup.run(urls, stage.handler, Stage.loop());
    Stage.run(Stage.loop(), () -> {});
    assertThat(stage.origin.waiting()).isEqualTo(8);

    stage.origin.take().fail();
    stage.origin.take().respond(404, "");
    stage.origin.take().respond(200, "page", "Cache-Control: private");
    while (stage.origin.waiting() > 0) {
      stage.origin.take().respond(200, "page", "Cache-Control: max-age=60");
    }

    assertThat(report.join().cached()).isEqualTo(17);
    assertThat(report.join().problems())
        .containsExactly(
            "http://shop.test/0: planted",
            "http://shop.test/1: the status is 404",
            "http://shop.test/2: not stored (ringway; fwd=uri-miss; detail=not-storable)");
    assertThat(stage.has("/19")).isTrue();
  }
}
