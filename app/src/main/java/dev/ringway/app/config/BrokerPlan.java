package dev.ringway.app.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ringway.transport.Address;
import java.net.URLEncoder;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The broker that a file names. A URL may hold a password, so none is part of its text. */
public sealed interface BrokerPlan {
  int DEFAULT_PORT = 61616;

  /** Where the edge and the commands connect. */
  String url();

  /** One that {@code up} runs. With a password it has a user too. */
  record Embedded(
      Address.Tcp listen, String user, @Nullable String password, @Nullable Long maxBytes)
      implements BrokerPlan {
    @Override
    public String url() {
      return "artemis://" + login() + Addresses.toDial(listen);
    }

    /** Returns the URL that starts it in this folder. */
    public String urlToStart(Path folder) {
      if (folder.toAbsolutePath().toString().contains("?")) {
        throw new IllegalArgumentException(
            "the broker's folder %s has a '?' in its path; give another --data-dir"
                .formatted(folder));
      }
      return "embedded://%s%s?listen=%s%s"
          .formatted(
              login(),
              folder.toAbsolutePath(),
              escape(listen.toString()),
              maxBytes == null ? "" : "&max-size=" + maxBytes);
    }

    private String login() {
      return password == null ? "" : escape(user) + ":" + escape(password) + "@";
    }

    private static String escape(String text) {
      return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    @Override
    public String toString() {
      return "the broker on " + listen;
    }
  }

  /** One that runs elsewhere. */
  record Remote(String url) implements BrokerPlan {
    @Override
    public String toString() {
      return "a remote broker";
    }
  }
}
