package dev.ringway.app.input;

import static dev.ringway.app.input.YamlFile.lineOf;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/** A piece of a YAML file, with the key and the line that it stands at. */
public final class Value {
  private final String file;
  private final String key;
  private final int line;
  private final Node node;

  Value(String file, String key, int line, Node node) {
    this.file = file;
    this.key = key;
    this.line = line;
    this.node = node;
  }

  public String key() {
    return key;
  }

  public Origin origin() {
    return Origin.line(file, line);
  }

  public UserException problem(String causeAndFix) {
    return origin().problem(causeAndFix);
  }

  /** Between braces a comma ends a value, and the rest of a password becomes a key with none. */
  boolean mayHaveSpilledInto(Value other) {
    return Spelling.normalize(key).matches(".*password|redis_auth")
        && line == other.line
        && other.node instanceof ScalarNode scalar
        && scalar.getValue().isEmpty();
  }

  public boolean isMapping() {
    return node instanceof MappingNode;
  }

  public boolean isList() {
    return node instanceof SequenceNode;
  }

  /** Returns the text exactly as written. No message from here quotes it, so it may be a secret. */
  public String verbatim() {
    if (!(node instanceof ScalarNode scalar)) {
      throw problem(
          key + " takes a single value; if the value has brackets or braces, put it in quotes");
    }
    if (scalar.isPlain() && lineOf(node.getEndMark()) > lineOf(node.getStartMark())) {
      throw problem("this value runs on into the next line; check the indentation there");
    }
    return scalar.getValue();
  }

  /** Parses the text, and blames this line if the parser throws IllegalArgumentException. */
  public <T> T as(Function<String, T> parser) {
    String text = verbatim().strip();
    if (text.isEmpty()) {
      throw problem(key + " has no value; give it one, or remove the line");
    }
    YamlFile.refuseNoBreakSpace(text, origin());
    return origin().check(key + ": ", () -> parser.apply(text));
  }

  /** Returns the items of a list that is not empty. */
  public List<Value> items() {
    if (!(node instanceof SequenceNode list) || list.getValue().isEmpty()) {
      throw problem(key + " needs a list; put each item on a line of its own, after '- '");
    }
    return list.getValue().stream()
        .map(item -> new Value(file, key, lineOf(item.getStartMark()), item))
        .toList();
  }

  /** Returns the items of a list, or else this value alone. */
  public List<Value> oneOrMore() {
    return isList() ? items() : List.of(this);
  }

  /** Returns the entries of a mapping whose keys are names that the user chose. */
  public List<Value> named() {
    return List.copyOf(entries(UnaryOperator.identity()).values());
  }

  /** Returns whether this is a mapping with such a key, and leaves its mistakes for later. */
  public boolean has(String keyword) {
    return node instanceof MappingNode mapping
        && mapping.getValue().stream()
            .anyMatch(
                entry ->
                    entry.getKeyNode() instanceof ScalarNode name
                        && Spelling.normalize(name.getValue()).equals(keyword)
                        && !(entry.getValueNode() instanceof MappingNode));
  }

  /** Returns a mapping that may have these keys and no others. */
  public Section section(List<String> keys) {
    return new Section(this, entries(Spelling::normalize), keys);
  }

  private Map<String, Value> entries(UnaryOperator<String> identity) {
    if (!(node instanceof MappingNode mapping) || mapping.getValue().isEmpty()) {
      throw problem(
          "expected 'key: value' lines in "
              + key
              + "; check the indentation and the space after each colon");
    }
    Map<String, Value> entries = new LinkedHashMap<>();
    for (NodeTuple tuple : mapping.getValue()) {
      int at = lineOf(tuple.getKeyNode().getStartMark());
      String name = new Value(file, "a key", at, tuple.getKeyNode()).as(text -> text);
      Value entry = new Value(file, name, at, tuple.getValueNode());
      Value earlier = entries.put(identity.apply(name), entry);
      if (earlier != null) {
        throw entry.problem(
            "'%s' is already set on line %d; keep one of the two".formatted(name, earlier.line));
      }
    }
    return entries;
  }
}
