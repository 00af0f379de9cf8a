package dev.ringway.edge.cache;

import static io.netty.handler.codec.http.HttpHeaderNames.VARY;

import io.netty.handler.codec.http.HttpHeaders;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The request headers by which the responses of one URL differ.
 *
 * @param names in lower case, sorted
 */
record Vary(List<String> names) {
  static final Vary NOTHING = new Vary(List.of());

  /** The proxy adds these after the cache has seen the request. */
  private static final Set<String> UNSEEN =
      Set.of("*", "forwarded", "x-forwarded-for", "x-real-ip");

  /** Lists in which neither order, letter case nor spaces carry meaning. */
  private static final Set<String> PREFERENCES = Set.of("accept-encoding", "accept-charset");

  /** No lists, so that a comma in them is just a character. */
  private static final Set<String> OPAQUE = Set.of("cookie", "authorization");

  static Vary of(HttpHeaders response) {
    List<String> names = FieldLists.members(response, VARY);
    return names.isEmpty() ? NOTHING : new Vary(normalized(names).sorted().distinct().toList());
  }

  boolean canMatch() {
    return Collections.disjoint(names, UNSEEN);
  }

  /** Equal for two requests if one response may answer both. Empty if nothing sets them apart. */
  String selector(Question question) {
    if (names.isEmpty()) {
      return question.steering();
    }
    StringBuilder selector = new StringBuilder(question.steering());
    HttpHeaders headers = question.request().headers();
    for (String name : names) {
      selector.append('\n').append(name);
      if (headers.contains(name)) {
        selector.append(':').append(String.join(",", values(headers, name)));
      }
    }
    return selector.toString();
  }

  private static List<String> values(HttpHeaders headers, String name) {
    if (OPAQUE.contains(name)) {
      return List.of(String.join("\r", headers.getAll(name)));
    }
    List<String> members = FieldLists.members(headers, name);
    if (name.equals("accept-language")) {
      // Most frameworks take the first of equally good languages.
      return normalized(members).toList();
    }
    return PREFERENCES.contains(name) ? normalized(members).sorted().toList() : members;
  }

  private static Stream<String> normalized(List<String> members) {
    return members.stream().map(each -> each.replace(" ", "").toLowerCase(Locale.ROOT));
  }
}
