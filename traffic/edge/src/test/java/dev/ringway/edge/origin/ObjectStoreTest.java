package dev.ringway.edge.origin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ringway.edge.cache.Answer;
import dev.ringway.edge.cache.Stage;
import dev.ringway.edge.http.Request;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ObjectStoreTest {
  @RegisterExtension final Stage stage = new Stage();

  @BeforeEach
  void useBucket() {
    stage.handler = bucketAt("/bucket/site");
  }

  private ObjectStore bucketAt(String prefix) {
    return new ObjectStore(
        stage.origin, "store.test", prefix, "index.html", Duration.ofSeconds(60));
  }

  @ParameterizedTest
  @CsvSource({
    "/?list-type=2, index.html",
    "/docs/, docs/index.html",
    "//a+b%20%3F.css?acl, a%2Bb%20%3F.css",
    "/%252e%252e;/x, %252e%252e%3B/x"
  })
  void theStoreGetsOnlyTheNameTheRangeAndTheConditions(String target, String object) {
    stage.get(
        target,
        "Cookie: id=7",
        "Authorization: Basic eA==",
        "X-Amz-Acl: private",
        "Range: bytes=1-2");
    Request sent = stage.origin.take().request;

    assertThat(sent.url()).isEqualTo("http://store.test/bucket/site/" + object);
    assertThat(sent.headers()).isEqualTo(Stage.headers("range: bytes=1-2"));
  }

  @ParameterizedTest
  @CsvSource({
    "GET, /../other/x, 400",
    "GET, /%2e%2e%2fx, 400",
    "GET, /.env, 404",
    "DELETE, /x, 405"
  })
  void otherRequestsNeverReachIt(String method, String target, int status) {
    assertThat(stage.send(method, target, new Answer()).status()).isEqualTo(status);
  }

  @Test
  void anObjectGetsTheTypeAndLifetimeThatItLacksAndLosesTheStoresHeaders() {
    Answer bare = stage.get("/a.css");
    stage
        .origin
        .take()
        .respond(
            200,
            "p {}",
            "Content-Type: binary/octet-stream",
            "X-Amz-Version-Id: 3",
            "Strict-Transport-Security: max-age=31536000; includeSubDomains");
    Answer described = stage.get("/b.css");
    stage.origin.take().respond(200, "p {}", "Content-Type: text/x-own", "Cache-Control: no-cache");

    assertThat(bare.body()).isEqualTo("p {}");
    assertThat(bare.header("Content-Type")).startsWith("text/css");
    assertThat(bare.header("Cache-Control")).isEqualTo("public, max-age=60");
    assertThat(bare.header("X-Amz-Version-Id")).isNull();
    assertThat(bare.header("Strict-Transport-Security")).isNull();
    assertThat(described.header("Content-Type")).isEqualTo("text/x-own");
    assertThat(described.header("Cache-Control")).isEqualTo("no-cache");
  }

  @ParameterizedTest
  @CsvSource({"403, 404", "404, 404", "416, 416", "301, 0", "500, 0"})
  void theStoresErrorPagesStayHidden(int fromStore, int toClient) {
    Answer answer = stage.get("/x");
    stage.origin.take().respond(fromStore, "<Error><BucketName>bucket</BucketName></Error>");

    assertThat(answer.status()).isEqualTo(toClient);
    assertThat(answer.isAborted()).isEqualTo(toClient == 0);
    assertThat(answer.soFar()).doesNotContain("bucket");
  }

  @ParameterizedTest
  @ValueSource(strings = {"bucket", "/bucket/..", "/bucket?x"})
  void aBadPrefixIsRefused(String prefix) {
    assertThatThrownBy(() -> bucketAt(prefix)).hasMessageContaining("use one such as");
  }
}
