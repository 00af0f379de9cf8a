package dev.ringway.testkit;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A page under {@code docs/}, whose examples tests run. */
public record Manual(String text) {
  public static Manual page(String name) {
    return new Manual(read(Checkout.root().resolve("docs").resolve(name)));
  }

  /** Returns its examples in a language, of which it must have some. */
  public List<String> examples(String language) {
    List<String> examples =
        Pattern.compile("```" + language + "\\R(.*?)```", Pattern.DOTALL)
            .matcher(text)
            .results()
            .map(block -> block.group(1))
            .toList();
    if (examples.isEmpty()) {
      throw new IllegalStateException("the page has no example in " + language);
    }
    return examples;
  }

  /** Returns the first line of its shell examples that starts so. */
  public String command(String start) {
    return examples("sh").stream()
        .flatMap(String::lines)
        .map(String::strip)
        .filter(line -> line.startsWith(start))
        .findFirst()
        .orElseThrow(() -> new IllegalStateException("the page has no command " + start));
  }

  /** Returns the Java examples that are in none of these test classes of the current module. */
  public List<String> javaMissingFrom(Class<?>... tests) {
    String sources =
        Arrays.stream(tests)
            .map(test -> Path.of("src/test/java", test.getName().replace('.', '/') + ".java"))
            .map(file -> withoutSpace(read(file)))
            .collect(Collectors.joining());
    return examples("java").stream().filter(it -> !sources.contains(withoutSpace(it))).toList();
  }

  private static String withoutSpace(String code) {
    return code.replaceAll("\\s+", "");
  }

  private static String read(Path file) {
    return Unchecked.io(() -> Files.readString(file));
  }
}
