package dev.ringway.edge.cache;

import dev.ringway.edge.http.Caller;
import dev.ringway.edge.http.Handler;
import dev.ringway.edge.http.Request;
import dev.ringway.transport.Loop;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Fills the cache from a list of URLs, by asking for each as a client without cookies would. */
public final class Warmup {
  public static final int MAX_URLS = 100_000;

  private static final int AT_ONCE = 8;
  private static final int MAX_PROBLEMS = 100;
  private static final Duration TIMEOUT = Duration.ofMinutes(1);
  private static final Pattern KEPT = Pattern.compile("; (hit|stored|collapsed|fwd-status=304)");

  /**
   * What came of it.
   *
   * @param cached how many of the URLs gave a response that the cache keeps
   * @param problems a line for each of the first 100 others
   */
  public record Report(int urls, int cached, List<String> problems) {}

  private final List<String> urls;
  private final Handler edge;
  private final Loop loop;
  private final CompletableFuture<Report> report = new CompletableFuture<>();
  private final List<String> problems = new ArrayList<>();
  private int started;
  private int ended;
  private int cached;

  private Warmup(List<String> urls, Handler edge, Loop loop) {
    this.urls = urls;
    this.edge = edge;
    this.loop = loop;
  }

  /**
   * Reads one URL from each line. Blank lines and those that start with {@code #} are skipped.
   *
   * @throws IllegalArgumentException with the line that is wrong
   */
  public static List<String> parse(String text) {
    List<String> urls = new ArrayList<>();
    List<String> lines = text.replace("\uFEFF", "").lines().map(String::strip).toList();
    for (int index = 0; index < lines.size(); index++) {
      String line = lines.get(index);
      if (!line.isEmpty() && !line.startsWith("#")) {
        checked(line, "line " + (index + 1));
        urls.add(line);
      }
    }
    if (urls.size() > MAX_URLS) {
      throw new IllegalArgumentException(
          "the list has %d URLs; use at most %d at a time".formatted(urls.size(), MAX_URLS));
    }
    return urls;
  }

  private static Url checked(String text, String where) {
    Url url = text.regionMatches(true, 0, "http", 0, 4) ? Url.parse(text) : null;
    if (url == null || !text.contains("://") || text.chars().anyMatch(each -> each <= ' ')) {
      throw new IllegalArgumentException(
          "%s is not one whole URL; write it as http://host/path, with %%20 for a space"
              .formatted(where));
    }
    return url;
  }

  /** From any thread. A few requests are under way at a time. */
  public static CompletableFuture<Report> run(List<String> urls, Handler edge, Loop loop) {
    urls.forEach(url -> checked(url, url));
    Warmup warmup = new Warmup(List.copyOf(urls), edge, loop);
    loop.execute(warmup::proceed);
    return warmup.report;
  }

  private void proceed() {
    if (ended == urls.size()) {
      report.complete(new Report(urls.size(), cached, List.copyOf(problems)));
    }
    while (started < urls.size() && started - ended < AT_ONCE) {
      fetch(urls.get(started++));
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // An errand does not fail.
  private void fetch(String text) {
    Url url = checked(text, text);
    // What browsers send, so that it is their variant of a compressed response that is stored.
    HttpHeaders headers =
        new DefaultHttpHeaders().set("accept-encoding", "gzip, deflate, br, zstd");
    Request request =
        new Request(
            loop,
            Caller.EDGE,
            HttpMethod.GET,
            url.secure(),
            url.authority(),
            url.target(),
            headers,
            null);
    Errand.run(edge, request, 0, TIMEOUT).thenAcceptAsync(result -> note(text, result), loop);
  }

  private void note(String url, Errand.Result result) {
    String problem = problemWith(result);
    if (problem == null) {
      cached++;
    } else if (problems.size() < MAX_PROBLEMS) {
      problems.add(url + ": " + problem);
    }
    ended++;
    proceed();
  }

  private static @Nullable String problemWith(Errand.Result result) {
    if (result.status() == 0 || result.status() >= 400) {
      return result.status() == 0 ? result.text() : "the status is " + result.status();
    }
    List<String> caches = FieldLists.members(result.headers(), "cache-status");
    String own = caches.isEmpty() ? "its route has no cache" : caches.get(caches.size() - 1);
    return KEPT.matcher(own).find() && !own.contains("; detail=")
        ? null
        : "not stored (" + own + ")";
  }
}
