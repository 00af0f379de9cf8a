package dev.ringway.app.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ringway.app.input.UserException;
import java.io.IOException;
import java.net.CookieManager;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Uses the site as a browser does, which shows that sessions, queue and evictions all work. */
final class Visitor {
  private static final Duration PATIENCE = Duration.ofMinutes(1);
  private static final Pattern TOKEN = Pattern.compile("name=\"_csrf\" value=\"([^\"]+)\"");
  private static final Pattern INSTANCE = Pattern.compile("id=\"instance\">(\\d+)<");
  private static final String TEXT = "The demo sent this post through the queue.";

  private final Site site;
  private final HttpClient http =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .followRedirects(HttpClient.Redirect.NORMAL)
          .cookieHandler(new CookieManager())
          .build();
  private final long deadlineNanos = System.nanoTime() + PATIENCE.toNanos();

  Visitor(Site site) {
    this.site = site;
  }

  void postAndRead(Progress progress) throws IOException, InterruptedException {
    String home = submit(get("login"), "login", "username=user2&password=" + site.password());
    Set<String> instances = new HashSet<>();
    while (instances.size() < 2) {
      pause("The edge did not use both instances");
      instances.add(find(INSTANCE, get("")));
    }
    progress.say("user2 has logged in, and both instances know the session");
    // Now the follower's feed is in the cache, and only an eviction can change it.
    get("api/feeds/user1");
    submit(home, "posts", "body=" + URLEncoder.encode(TEXT, UTF_8));
    while (!get("api/feeds/user1").contains(TEXT)) {
      pause("A post did not reach a follower's feed");
    }
    progress.say("A post by user2 has passed the queue, and is in the feed of user1");
  }

  private String get(String path) throws IOException, InterruptedException {
    return send(HttpRequest.newBuilder(site.url().resolve(path)));
  }

  private String submit(String page, String path, String fields)
      throws IOException, InterruptedException {
    return send(
        HttpRequest.newBuilder(site.url().resolve(path))
            .header("Content-Type", "application/x-www-form-urlencoded")
            .POST(BodyPublishers.ofString(fields + "&_csrf=" + find(TOKEN, page))));
  }

  private String send(HttpRequest.Builder request) throws IOException, InterruptedException {
    HttpResponse<String> response =
        http.send(request.timeout(PATIENCE).build(), BodyHandlers.ofString());
    if (response.statusCode() != 200) {
      throw new IOException(response.uri() + " answered " + response.statusCode());
    }
    return response.body();
  }

  private static String find(Pattern pattern, String page) throws IOException {
    Matcher match = pattern.matcher(page);
    if (!match.find()) {
      throw new IOException("a page of the application lacks " + pattern);
    }
    return match.group(1);
  }

  private void pause(String failure) throws InterruptedException {
    if (System.nanoTime() - deadlineNanos > 0) {
      throw new UserException(failure + " within a minute. Run the demo on a less busy machine.");
    }
    Thread.sleep(100);
  }
}
