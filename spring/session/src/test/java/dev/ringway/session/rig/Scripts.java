package dev.ringway.session.rig;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** Lets a test run its own code inside a request. The servers are in the test's JVM. */
public final class Scripts {
  public static final String PATH = "/script";

  private static final Map<String, Script> WAITING = new ConcurrentHashMap<>();

  /** What it returns is the response's body, unless that is null. */
  public interface Script {
    Object run(HttpServletRequest request, HttpServletResponse response) throws Exception;
  }

  private Scripts() {}

  static String urlOf(Script script) {
    String name = UUID.randomUUID().toString();
    WAITING.put(name, script);
    return PATH + "?name=" + name;
  }

  public static void run(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Object body;
    try {
      body = WAITING.remove(request.getParameter("name")).run(request, response);
    } catch (RuntimeException failure) {
      throw failure;
    } catch (Exception failure) {
      throw new IOException(failure);
    }
    if (body != null) {
      response.getOutputStream().write(body.toString().getBytes(UTF_8));
    }
  }
}
