package dev.ringway.fuzz;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An HTTP/1.1 message, read by RFC 9112 and with nothing in common with the edge's decoders.
 *
 * @param fields each as {@code name:value}, with the name in lower case
 * @param end the position after it, or {@link #CUT_OFF} or {@link #MALFORMED}
 */
record HttpMessage(String firstLine, List<String> fields, String body, int end) {
  static final int CUT_OFF = -1;
  static final int MALFORMED = -2;

  private static final Pattern FIELD = Pattern.compile("([\\w!#$%&'*+.^`|~-]+):([^\\r\\n\\x00]*)");
  private static final Pattern CHUNK =
      Pattern.compile("0*(\\p{XDigit}{1,8})[ \\t]*(?:;[^\\r\\n]*)?\\r\\n");
  private static final Pattern STATUS =
      Pattern.compile("HTTP/1\\.\\d ([1-9]\\d\\d)(?: .*)?", Pattern.DOTALL);

  static HttpMessage request(String wire, int from) {
    HttpMessage head = head(wire, from);
    return head.end < 0 ? head : head.withBody(wire, 0);
  }

  /** Skips interim responses. */
  static HttpMessage response(String wire, int from, boolean isToHead) {
    HttpMessage head = head(wire, from);
    int status = head.status();
    if (head.end < 0 || status == 0) {
      return head.end < 0 ? head : head.endingAt(MALFORMED);
    } else if (status < 200 && status != 101) {
      return response(wire, head.end, isToHead);
    } else if (status != 101 && (isToHead || status == 204 || status == 304)) {
      return head;
    }
    return head.withBody(wire, wire.length() - head.end);
  }

  boolean isWhole() {
    return end >= 0;
  }

  /** 0 if it is no response. */
  int status() {
    Matcher line = STATUS.matcher(firstLine);
    return line.matches() ? Integer.parseInt(line.group(1)) : 0;
  }

  List<String> valuesOf(String name) {
    return fields.stream()
        .filter(field -> field.startsWith(name + ":"))
        .map(field -> field.substring(name.length() + 1))
        .toList();
  }

  private static HttpMessage head(String wire, int from) {
    int end = wire.indexOf("\r\n\r\n", from);
    if (end < 0) {
      return new HttpMessage("", List.of(), "", CUT_OFF);
    }
    String[] lines = wire.substring(from, end).split("\r\n", -1);
    List<String> fields = new ArrayList<>();
    for (int i = 1; i < lines.length; i++) {
      Matcher field = FIELD.matcher(lines[i]);
      if (!field.matches()) {
        return new HttpMessage(lines[0], fields, "", MALFORMED);
      }
      fields.add(field.group(1).toLowerCase(Locale.ROOT) + ":" + field.group(2).trim());
    }
    boolean isOneLine = lines[0].matches("[^\\r\\n]+");
    return new HttpMessage(lines[0], fields, "", isOneLine ? end + 4 : MALFORMED);
  }

  private HttpMessage withBody(String wire, int lengthIfUnsaid) {
    List<String> lengths = valuesOf("content-length");
    List<String> codings = valuesOf("transfer-encoding");
    if (lengths.size() + codings.size() > 1) {
      return endingAt(MALFORMED);
    } else if (!codings.isEmpty()) {
      boolean isChunked = codings.get(0).equalsIgnoreCase("chunked");
      boolean isOld =
          firstLine.startsWith("HTTP/1.0") || (status() == 0 && firstLine.endsWith(" HTTP/1.0"));
      return isChunked && !isOld ? withChunks(wire) : endingAt(MALFORMED);
    } else if (!lengths.isEmpty() && !lengths.get(0).matches("0*\\d{1,19}")) {
      return endingAt(MALFORMED);
    }
    double length = lengths.isEmpty() ? lengthIfUnsaid : Double.parseDouble(lengths.get(0));
    return end + length > wire.length()
        ? endingAt(CUT_OFF)
        : new HttpMessage(
            firstLine, fields, wire.substring(end, end + (int) length), end + (int) length);
  }

  private HttpMessage withChunks(String wire) {
    StringBuilder content = new StringBuilder();
    Matcher chunk = CHUNK.matcher(wire);
    int at = end;
    while (chunk.region(at, wire.length()).lookingAt()) {
      long next = chunk.end() + Long.parseLong(chunk.group(1), 16);
      if (next == chunk.end()) {
        return new HttpMessage(firstLine, fields, content.toString(), head(wire, at).end);
      } else if (next + 2 > wire.length() || !wire.startsWith("\r\n", (int) next)) {
        return endingAt(next + 2 > wire.length() ? CUT_OFF : MALFORMED);
      }
      content.append(wire, chunk.end(), (int) next);
      at = (int) next + 2;
    }
    return endingAt(chunk.hitEnd() ? CUT_OFF : MALFORMED);
  }

  private HttpMessage endingAt(int position) {
    return new HttpMessage(firstLine, fields, body, position);
  }
}
