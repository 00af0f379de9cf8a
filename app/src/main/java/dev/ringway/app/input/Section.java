package dev.ringway.app.input;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** A mapping in which every key is a known one. */
public final class Section {
  private final Value whole;
  private final Map<String, Value> entries;
  private final List<String> keys;

  Section(Value whole, Map<String, Value> entries, List<String> keys) {
    this.whole = whole;
    this.entries = entries;
    this.keys = keys;
    Problems problems = new Problems();
    entries.forEach(
        (key, value) -> {
          if (!keys.contains(key)) {
            problems.add(unknown(value));
          }
        });
    problems.throwIfAny();
  }

  private UserException unknown(Value value) {
    // With no space after its colon a key takes in its value, which may be a password.
    String word = value.key().split("[:=\\s]", 2)[0];
    if (keys.contains(Spelling.normalize(word))) {
      return value.problem(
          "write '%s: ' and then its value, with a space after the colon".formatted(word));
    }
    if (entries.values().stream().anyMatch(other -> other.mayHaveSpilledInto(value))) {
      return value.problem(
          "an unknown key in %s stands beside a password; put a password that has a comma in quotes"
              .formatted(whole.key()));
    }
    return value.problem(
        "unknown key '%s' in %s; %s".formatted(word, whole.key(), Spelling.suggest(word, keys)));
  }

  public Optional<Value> find(String key) {
    if (!keys.contains(key)) {
      throw new IllegalStateException(key + " is not among " + keys);
    }
    return Optional.ofNullable(entries.get(key));
  }

  public <T> Optional<T> find(String key, Function<String, T> parser) {
    return find(key).map(value -> value.as(parser));
  }

  public Value require(String key) {
    return find(key)
        .orElseThrow(
            () -> whole.problem("'%s' is missing from %s; add it".formatted(key, whole.key())));
  }

  /** Parses the key's value, or else the text that stands in for it by default. */
  public <T> T get(String key, Function<String, T> parser, String byDefault) {
    return find(key, parser).orElseGet(() -> parser.apply(byDefault));
  }

  /** Returns a switch, which is off by default. */
  public boolean isOn(String key) {
    return get(key, Parse::bool, "false");
  }

  public int number(String key, int least, int byDefault) {
    return find(key, text -> Parse.number(text, least, Integer.MAX_VALUE)).orElse(byDefault);
  }
}
