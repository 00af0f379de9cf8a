package dev.ringway.edge.origin;

import static io.netty.handler.codec.http.HttpHeaderNames.ALLOW;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ringway.edge.http.Pages;
import dev.ringway.edge.http.Request;
import dev.ringway.edge.http.ResponseSink;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A request's path as names below a root, decoded once. None of them is empty, hidden or a step up,
 * or holds a separator.
 *
 * @param isFolder whether the path ends with a slash
 */
record FileName(List<String> segments, boolean isFolder) {
  /** The one name with a leading dot that the web expects to be served (RFC 8615). */
  private static final String WELL_KNOWN = ".well-known";

  private static final Pattern FORBIDDEN = Pattern.compile("\\.{1,2}|(?s:.*[/\\\\\\p{Cntrl}].*)");

  /** Null if the request is not for a file; it has been answered then. */
  static @Nullable FileName orRefuse(Request request, ResponseSink response) {
    if (!request.method().equals(HttpMethod.GET) && !request.method().equals(HttpMethod.HEAD)) {
      HttpHeaders allow = new DefaultHttpHeaders().set(ALLOW, "GET, HEAD");
      Pages.send(response, HttpResponseStatus.METHOD_NOT_ALLOWED, allow, "files can only be read");
      return null;
    }
    List<String> segments = new ArrayList<>();
    for (String raw : request.path().split("/", -1)) {
      String segment = decode(raw);
      if (segment == null || FORBIDDEN.matcher(segment).matches()) {
        Pages.send(response, HttpResponseStatus.BAD_REQUEST, "the path cannot name a file");
        return null;
      }
      if (!segment.isEmpty()) {
        segments.add(segment);
      }
    }
    if (isHidden(segments)) {
      notFound(response);
      return null;
    }
    return new FileName(segments, request.path().endsWith("/"));
  }

  static void notFound(ResponseSink response) {
    Pages.send(response, HttpResponseStatus.NOT_FOUND, "there is no such file");
  }

  static boolean isHidden(List<String> segments) {
    return segments.stream().anyMatch(each -> each.startsWith(".") && !each.equals(WELL_KNOWN));
  }

  static String checkIndexName(String name) {
    if (name.isEmpty() || name.startsWith(".") || FORBIDDEN.matcher(name).matches()) {
      throw new IllegalArgumentException(
          "the index file is '%s'; use a plain name, such as index.html".formatted(name));
    }
    return name;
  }

  /** Null unless it is UTF-8 with well-formed escapes. */
  private static @Nullable String decode(String raw) {
    try {
      byte[] bytes = URLDecoder.decode(raw.replace("+", "%2B"), ISO_8859_1).getBytes(ISO_8859_1);
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (IllegalArgumentException | CharacterCodingException malformed) {
      return null;
    }
  }

  /** With all but letters, digits and {@code -_.*} escaped, so that any server reads it alike. */
  static String encode(String segment) {
    return URLEncoder.encode(segment, UTF_8).replace("+", "%20");
  }
}
