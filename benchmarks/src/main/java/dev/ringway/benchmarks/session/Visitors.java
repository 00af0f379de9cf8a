package dev.ringway.benchmarks.session;

import dev.ringway.benchmarks.load.BadReplyException;
import dev.ringway.benchmarks.servers.TempFiles;
import dev.ringway.benchmarks.web.Replies;
import dev.ringway.benchmarks.web.Wrk;
import dev.ringway.testkit.RealServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Users who are logged in at one server. */
final class Visitors {
  private static final int USERS = 1000;
  private static final int CONNECTIONS = 32;

  private final String origin;
  private final List<String> cookies = new ArrayList<>();
  private final Path script;

  Visitors(RealServer server) throws IOException {
    origin = "http://" + server.address();
    for (int user = 0; user < USERS; user++) {
      cookies.add(get("/login", user).getHeaderField("Set-Cookie").split(";", -1)[0]);
    }
    script =
        TempFiles.write(
            """
            local cookies, requests, turn = {"%s"}, {}, 0
            function init()
              for i, cookie in ipairs(cookies) do
                requests[i] = wrk.format("GET", wrk.path .. "?" .. (i - 1), {Cookie = cookie})
              end
            end
            function request()
              turn = turn %% #requests + 1
              return requests[turn]
            end
            """
                    .formatted(String.join("\", \"", cookies))
                + Wrk.SUMMARY_SCRIPT);
  }

  /** Has the users ask in turn, many at a time. Any status but 200 ends the run. */
  Replies load(String path, Duration length) {
    return Wrk.run(script, origin + path, CONNECTIONS, Math.max(1, length.toSeconds()));
  }

  /** Has each user ask once, one at a time, and returns how many did. */
  int askOneByOne(String path) throws IOException {
    for (int user = 0; user < USERS; user++) {
      get(path, user);
    }
    return USERS;
  }

  private HttpURLConnection get(String path, int user) throws IOException {
    var request =
        (HttpURLConnection) URI.create(origin + path + "?" + user).toURL().openConnection();
    if (user < cookies.size()) {
      request.setRequestProperty("Cookie", cookies.get(user));
    }
    if (request.getResponseCode() != HttpURLConnection.HTTP_OK) {
      throw new BadReplyException(path + " answered " + request.getResponseCode());
    }
    try (InputStream body = request.getInputStream()) {
      body.readAllBytes();
    }
    return request;
  }
}
