package dev.ringway.app.console;

import static java.net.HttpURLConnection.HTTP_NOT_FOUND;

import dev.ringway.app.admin.Access;
import dev.ringway.app.admin.Content;
import dev.ringway.app.admin.Rejection;
import dev.ringway.app.admin.Routes;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The console's page, scripts and styles. They hold no data, so anyone may have them. */
public final class ConsoleFiles {
  private static final String FOLDER = "/console/";

  /** With no dot but the last, a name cannot lead out of the folder. */
  private static final Pattern NAME = Pattern.compile("[a-z][a-z/-]*\\.(?<kind>[a-z]+)");

  private static final Map<String, String> TYPES =
      Map.of(
          "css", "text/css; charset=utf-8",
          "js", "text/javascript; charset=utf-8",
          "svg", "image/svg+xml");

  /** Trusted Types make the browser refuse to parse any string as markup. */
  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
          + " base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
          + " require-trusted-types-for 'script'; trusted-types 'none'";

  private ConsoleFiles() {}

  public static void addTo(Routes routes) {
    routes.get("/", Access.PUBLIC, request -> read("index.html", "text/html; charset=utf-8"));
    routes.getUnder(FOLDER, Access.PUBLIC, request -> part(request.rest()));
  }

  private static Content part(String name) {
    Matcher matcher = NAME.matcher(name);
    String type = matcher.matches() ? TYPES.get(matcher.group("kind")) : null;
    if (type == null) {
      throw noSuchFile();
    }
    return read(name, type);
  }

  private static Content read(String name, String type) {
    try (InputStream in = ConsoleFiles.class.getResourceAsStream(FOLDER + name)) {
      if (in == null) {
        throw noSuchFile();
      }
      return new Content(type, in.readAllBytes(), Map.of("Content-Security-Policy", POLICY));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Rejection noSuchFile() {
    return new Rejection(HTTP_NOT_FOUND, "the console has no such file; its page is at /");
  }
}
