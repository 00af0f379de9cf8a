package dev.ringway.edge.origin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.ringway.edge.cache.Answer;
import dev.ringway.edge.cache.Stage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StaticFilesTest {
  @RegisterExtension final Stage stage = new Stage();
  @TempDir Path outside;

  private Path root;

  @BeforeEach
  void makeSite() throws IOException {
    root = outside.resolve("site");
    for (String name :
        List.of(
            "index.html",
            "app.JS",
            "logo.png",
            "LICENSE",
            "a b+c.css",
            "docs/index.html",
            "empty/file.txt",
            ".env",
            ".git/config",
            ".well-known/security.txt",
            "../secret.txt",
            "../site-old/secret.txt")) {
      write(name, name);
    }
    Files.createSymbolicLink(root.resolve("alias.txt"), Path.of("LICENSE"));
    Files.createSymbolicLink(root.resolve("out.txt"), outside.resolve("secret.txt"));
    Files.createSymbolicLink(root.resolve("old"), outside.resolve("site-old"));
    Files.createSymbolicLink(root.resolve("env.txt"), Path.of(".env"));
    Files.createSymbolicLink(root.resolve("loop"), Path.of("loop"));
    stage.handler = files(root);
  }

  private static StaticFiles files(Path directory) {
    return new StaticFiles(directory, List.of("index.htm", "index.html"), Duration.ofSeconds(60));
  }

  private Path write(String name, String text) throws IOException {
    Path file = root.resolve(name).normalize();
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  private Answer get(String path, String... headers) {
    return stage.get(path, headers).awaitEnd();
  }

  @ParameterizedTest
  @CsvSource({
    "/, index.html, text/html; charset=utf-8",
    "/docs/?x=1, docs/index.html, text/html; charset=utf-8",
    "//app.JS, app.JS, text/javascript; charset=utf-8",
    "/logo.png, logo.png, image/png",
    "/LICENSE, LICENSE, application/octet-stream",
    "/a%20b+c.css, a b+c.css, text/css; charset=utf-8",
    "/alias.txt, LICENSE, text/plain; charset=utf-8",
    "/.well-known/security.txt, .well-known/security.txt, text/plain; charset=utf-8"
  })
  void aFileIsServedWithItsType(String path, String body, String type) {
    Answer answer = get(path);

    assertThat(answer.body()).isEqualTo(body);
    assertThat(answer.header("Content-Type")).isEqualTo(type);
  }

  @ParameterizedTest
  @CsvSource({
    "/../secret.txt, 400",
    "/docs/../../secret.txt, 400",
    "/%2e%2E/secret.txt, 400",
    "/..%2fsecret.txt, 400",
    "/..%5csecret.txt, 400",
    "/%c0%ae%c0%ae/secret.txt, 400",
    "/LICENSE%00.png, 400",
    "/%zz, 400",
    "/a%2, 400",
    "/./LICENSE, 400",
    "/%252e%252e/secret.txt, 404",
    "/out.txt, 404",
    "/old/secret.txt, 404",
    "/old, 404",
    "/.env, 404",
    "/%2eenv, 404",
    "/.git/config, 404",
    "/env.txt, 404",
    "/loop, 404",
    "/empty/, 404",
    "/LICENSE/, 404",
    "/LICENSE/x, 404",
    "/missing, 404"
  })
  void nothingOutsideTheRootOrHiddenIsServed(String path, int status) {
    assertThat(get(path).status()).isEqualTo(status);
  }

  @Test
  void aFolderIsRedirectedToItsSlashOnTheSameHost() {
    Answer answer = get("//docs?x=1");

    assertThat(answer.status()).isEqualTo(301);
    assertThat(answer.header("Location")).isEqualTo("./docs/?x=1");
  }

  @Test
  void conditionsRangesAndMethodsAreHonoured() throws IOException {
    Answer whole = get("/LICENSE");
    String tag = whole.header("ETag");

    assertThat(get("/LICENSE", "If-None-Match: " + tag).status()).isEqualTo(304);
    assertThat(get("/LICENSE", "If-Modified-Since: " + whole.header("Last-Modified")).status())
        .isEqualTo(304);
    assertThat(get("/LICENSE", "Range: bytes=2-4", "If-Range: " + tag, "If-Match: " + tag).body())
        .isEqualTo("CEN");
    assertThat(get("/LICENSE", "Range: bytes=7-").status()).isEqualTo(416);
    assertThat(get("/LICENSE", "If-Unmodified-Since: Wed, 15 Jan 2020 07:50:00 GMT").status())
        .isEqualTo(412);
    assertThat(stage.send("HEAD", "/LICENSE", new Answer()).awaitEnd().body()).isEmpty();
    assertThat(stage.send("PUT", "/LICENSE", new Answer()).status()).isEqualTo(405);
    write("LICENSE", "");
    assertThat(get("/LICENSE", "If-Match: " + tag).status()).isEqualTo(412);
    assertThat(get("/LICENSE", "If-None-Match: " + tag).status()).isEqualTo(200);
  }

  @Test
  void aFileThatIsReplacedWhileItIsSentArrivesWhole() throws IOException {
    String body = Stage.text(300_000);
    Path file = write("big", body);
    Answer slow = stage.send("GET", "/big", Answer.stalled()).awaitHead();
    Files.move(write("next", "new"), file, StandardCopyOption.ATOMIC_MOVE);

    assertThat(slow.soFar()).isEmpty();
    assertThat(slow.read().awaitEnd().body()).isEqualTo(body);
  }

  @ParameterizedTest
  @ValueSource(ints = {100_000, 300_000, 400_000})
  void aFileThatIsWrittenToWhileItIsSentIsBrokenOff(int newLength) throws IOException {
    Files.setLastModifiedTime(write("big", Stage.text(300_000)), FileTime.fromMillis(0));
    Answer slow = stage.send("GET", "/big", Answer.stalled()).awaitHead();
    write("big", "x".repeat(newLength));

    assertThat(slow.read().awaitEnd().isAborted()).isTrue();
  }

  @Test
  void aRootThatIsALinkMayBePointedElsewhere() throws IOException {
    Path current = Files.createSymbolicLink(outside.resolve("current"), root);
    stage.handler = files(current);
    assertThat(get("/").body()).isEqualTo("index.html");

    Files.delete(current);
    Files.createSymbolicLink(current, root.resolve("docs"));
    assertThat(get("/").body()).isEqualTo("docs/index.html");
  }

  @Test
  void filesAreCachedEvenForUsersWithCookies() {
    stage.cacheInFrontOf(files(root));
    get("/LICENSE", "Cookie: id=7");

    await().until(() -> get("/LICENSE", "Cookie: id=8").header("Cache-Status").contains("hit"));
  }

  @Test
  void aMissingDirectoryIsNamed() {
    assertThatThrownBy(() -> files(root.resolve("nowhere")))
        .hasMessageContaining("nowhere is not a directory");
  }
}
