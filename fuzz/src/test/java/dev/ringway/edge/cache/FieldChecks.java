package dev.ringway.edge.cache;

import static dev.ringway.fuzz.Oracles.require;
import static dev.ringway.fuzz.Oracles.requireSame;
import static dev.ringway.fuzz.Oracles.roundTrip;
import static dev.ringway.fuzz.Oracles.text;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ringway.edge.http.Caller;
import dev.ringway.edge.http.Request;
import dev.ringway.edge.server.TargetChecks;
import dev.ringway.fuzz.Check;
import dev.ringway.fuzz.Oracles;
import io.netty.handler.codec.DateFormatter;
import io.netty.handler.codec.http.DefaultHttpHeadersFactory;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The edge's readers of single fields and of URLs. */
public final class FieldChecks {
  public static final List<Check> ALL =
      List.of(
          new Check("ranges", input -> range(text(input))),
          new Check("dates", input -> date(text(input))),
          new Check("directives", input -> directives(text(input))),
          new Check("entity tags", input -> tags(text(input))),
          new Check("URLs", input -> url(new String(input, UTF_8))),
          new Check(
              "purges",
              input ->
                  roundTrip(
                      text(input), PurgeOrder::parse, PurgeOrder::toLine, RuntimeException.class)),
          new Check("targets", input -> TargetChecks.target(text(input))),
          new Check("hosts", input -> TargetChecks.host(text(input))),
          new Check(
              "proxy chains",
              input -> TargetChecks.chain(headers("x-forwarded-for", text(input)))));

  private static final int BODY_BYTES = 100;
  private static final Pattern RANGE = Pattern.compile("(?i)bytes=\\s*(\\d*)-(\\d*)");
  private static final Pattern TAGS = Pattern.compile("(?:W/)?(\"[!#-~]*\")(?:, ?|\\z)");
  private static final String TOKEN = "[\\w-]++";
  private static final Pattern DIRECTIVE =
      Pattern.compile(
          "\\G(%s)(?:=(%1$s|\"(?:[^\"\\\\]|\\\\.)*+\"))?(?: *, *|\\z)".formatted(TOKEN));

  private FieldChecks() {}

  private static void range(String range) {
    Request request =
        new Request(
            null, Caller.EDGE, HttpMethod.GET, false, "a", "/", headers("range", range), null);
    HttpHeaders response = headers("etag", "\"v\"");
    Portion part = Portion.select(request, HttpResponseStatus.OK, response, BODY_BYTES);
    requireSame("" + (part.to() - part.from()), response.get("content-length"), "its length");
    requireSame(contentRangeOf(range), response.get("content-range"), "a range is as in RFC 9110");
  }

  private static String contentRangeOf(String range) {
    Matcher bounds = RANGE.matcher(range);
    if (!bounds.matches() || (bounds.group(1) + bounds.group(2)).isEmpty()) {
      return null;
    }
    BigInteger end = BigInteger.valueOf(BODY_BYTES - 1);
    BigInteger last = bounds.group(2).isEmpty() ? null : new BigInteger(bounds.group(2));
    boolean isSuffix = bounds.group(1).isEmpty();
    BigInteger first =
        isSuffix
            ? end.subtract(last).add(BigInteger.ONE).max(BigInteger.ZERO)
            : new BigInteger(bounds.group(1));
    // No body is this long, so the edge does not tell such numbers apart.
    if (!isSuffix
        && last != null
        && last.compareTo(first.min(BigInteger.valueOf(Long.MAX_VALUE - 1))) < 0) {
      return null;
    }
    last = isSuffix || last == null ? end : last.min(end);
    return "bytes " + (first.compareTo(end) > 0 ? "*" : first + "-" + last) + "/" + BODY_BYTES;
  }

  private static void date(String text) {
    long millis = HttpDates.parse(text);
    boolean isComparable =
        text.matches("\\w{3}, \\d\\d \\w{3} (19[7-9]|2\\d\\d)\\d \\d\\d:\\d\\d:[0-5]\\d GMT");
    if (millis != HttpDates.INVALID && isComparable) {
      requireSame(
          DateFormatter.parseHttpDate(text).toInstant().toEpochMilli(),
          millis,
          "Netty reads the same date");
      requireSame(millis, HttpDates.parse(HttpDates.format(millis)), "a date is read as written");
    }
    if (text.matches("Sat, 31 Dec 2016 (1\\d|2[0-3]):[0-5]\\d:([0-5]\\d|60) GMT")) {
      require(millis != HttpDates.INVALID, "each second of a day is a date");
    }
  }

  /**
   * A well-formed list is read as its grammar says. No list hides a directive that stands first.
   */
  private static void directives(String list) {
    Directives read = Directives.ofResponse(headers("cache-control", list));
    List<MatchResult> members = DIRECTIVE.matcher(list).results().toList();
    if (!members.isEmpty() && members.get(members.size() - 1).end() == list.length()) {
      List<String> names =
          members.stream().map(one -> one.group(1).toLowerCase(Locale.ROOT)).toList();
      for (String name : List.of("private", "no-store", "no-cache", "public", "max-age")) {
        requireSame(names.contains(name), read.has(name), "a list has " + name + " or not");
      }
    }
    require(read.seconds("max-age") >= Directives.ABSENT, "no number of seconds overflows");
    require(
        Directives.ofResponse(headers("cache-control", "no-store," + list)).has("no-store"),
        "no-store counts");
    Directives targeted =
        Directives.ofResponse(headers("cdn-cache-control", list).add("cache-control", "no-store"));
    require(targeted.isTargeted() || targeted.has("no-store"), "a malformed field is ignored");
    targeted.withheldFields().forEach(name -> require(!name.isEmpty(), "a field has a name"));
  }

  private static void tags(String list) {
    HttpHeaders request = headers("if-none-match", list).add("if-match", list);
    if (TAGS.matcher(list).replaceAll("").isEmpty()) {
      for (MatchResult tag : TAGS.matcher(list).results().limit(5).toList()) {
        HttpHeaders response = headers("etag", tag.group(1));
        require(Preconditions.clientHasIt(request, response), "a listed tag matches");
        require(
            tag.group().startsWith("W") || !Preconditions.fail(request, response),
            "also for If-Match, if strong");
      }
    }
    require(
        !Preconditions.clientHasIt(request, headers("etag", "\"v\""))
            || list.contains("\"v\"")
            || list.contains("*"),
        "no other tag matches");
  }

  private static void url(String text) {
    Url url = Url.parse(text);
    if (url != null) {
      require(url.target().matches("/[!-~]*+"), "a target can stand in a request line");
      require(url.authority().matches("[\\w.:\\[\\]-]*+"), "a host can stand in a header");
      requireSame(url.target(), Url.parse(url.target()).target(), "a target is escaped once");
    }
    Oracles.orRefused(() -> Purge.url(text), IllegalArgumentException.class);
    Oracles.orRefused(() -> Warmup.parse(text), IllegalArgumentException.class);
  }

  private static HttpHeaders headers(String name, String value) {
    return DefaultHttpHeadersFactory.headersFactory()
        .withValidation(false)
        .newHeaders()
        .add(name, value);
  }
}
