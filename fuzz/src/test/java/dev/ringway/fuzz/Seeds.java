package dev.ringway.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A target's file of seeds: under the {@code [name]} of each check, one input a line, with the
 * escapes of Java and {@code \xFF}. The words under {@code [dictionary]} guide the fuzzer.
 */
public final class Seeds {
  private static final Pattern ESCAPE = Pattern.compile("\\\\(x\\p{XDigit}{2}|.)");
  private static final HexFormat HEX = HexFormat.of().withPrefix("\\x");

  private Seeds() {}

  /** Writes the seeds and the dictionary of a target, as Jazzer reads them, into a folder. */
  public static void main(String[] arguments) throws IOException {
    Target target = Target.named(arguments[0]);
    Path corpus = Files.createDirectories(Path.of(arguments[1], "corpus"));
    List<byte[]> seeds = of(target);
    for (int i = 0; i < seeds.size(); i++) {
      Files.write(corpus.resolve("seed-" + i), seeds.get(i));
    }
    Files.write(
        corpus.resolveSibling("dictionary"),
        section(target, "dictionary").stream()
            .flatMap(line -> Pattern.compile(" ").splitAsStream(line))
            .map(word -> '"' + HEX.formatHex(unescape(word)) + '"')
            .toList());
    // Jazzer is another process, and a check may have started threads.
    System.exit(0);
  }

  static List<byte[]> of(Target target) throws IOException {
    List<byte[]> seeds = new ArrayList<>();
    for (int i = 0; i < target.checks().size(); i++) {
      Check check = target.checks().get(i);
      List<byte[]> inputs = new ArrayList<>(check.written());
      section(target, check.name()).forEach(line -> inputs.add(unescape(line)));
      if (inputs.isEmpty()) {
        throw new IllegalStateException(check.name() + " has no seeds; add some");
      }
      for (byte[] input : inputs) {
        seeds.add(((char) i + new String(input, ISO_8859_1)).getBytes(ISO_8859_1));
      }
    }
    return seeds;
  }

  private static List<String> section(Target target, String name) throws IOException {
    try (InputStream file = Seeds.class.getResourceAsStream("/" + target.fileName() + ".seeds")) {
      return new String(file.readAllBytes(), ISO_8859_1)
          .lines()
          .dropWhile(line -> !line.equals("[" + name + "]"))
          .skip(1)
          .takeWhile(line -> !line.isEmpty())
          .toList();
    }
  }

  private static byte[] unescape(String line) {
    return ESCAPE
        .matcher(line)
        .replaceAll(escape -> Matcher.quoteReplacement(meaningOf(escape.group(1))))
        .getBytes(ISO_8859_1);
  }

  private static String meaningOf(String escape) {
    return escape.length() == 1
        ? ("\\" + escape).translateEscapes()
        : Character.toString(Integer.parseInt(escape.substring(1), 16));
  }

  static String escape(byte[] bytes) {
    StringBuilder text = new StringBuilder();
    for (byte each : bytes) {
      boolean isPlain = each >= ' ' && each <= '~' && each != '\\';
      text.append(isPlain ? Character.toString(each) : "\\x%02X".formatted(each));
    }
    return text.toString().replace("\\x0D", "\\r").replace("\\x0A", "\\n");
  }
}
