package dev.ringway.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.testkit.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Every relative link in the README and the manual leads to a file, and to a heading in it. */
class ManualLinksTest {
  private static final Pattern EXAMPLE = Pattern.compile("(?s)```.*?```");
  private static final Pattern RELATIVE_LINK = Pattern.compile("]\\((?!https?:)([^)]+)\\)");
  private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.+)");

  @Test
  void noLinkIsBroken() throws IOException {
    List<Path> pages = new ArrayList<>(List.of(Checkout.root().resolve("README.md")));
    try (Stream<Path> files = Files.list(Checkout.root().resolve("docs"))) {
      files.filter(file -> file.toString().endsWith(".md")).forEach(pages::add);
    }
    List<String> broken = new ArrayList<>();
    for (Path page : pages) {
      for (String link : find(RELATIVE_LINK, page)) {
        if (!resolves(page, link)) {
          broken.add(page.getFileName() + ": " + link);
        }
      }
    }
    assertThat(broken).isEmpty();
  }

  private static boolean resolves(Path page, String link) throws IOException {
    String[] fileAndAnchor = link.split("#", 2);
    Path target = fileAndAnchor[0].isEmpty() ? page : page.resolveSibling(fileAndAnchor[0]);
    return Files.exists(target)
        && (fileAndAnchor.length == 1
            || find(HEADING, target).stream()
                .map(ManualLinksTest::anchorOf)
                .anyMatch(fileAndAnchor[1]::equals));
  }

  /** As GitHub makes it. */
  private static String anchorOf(String heading) {
    return heading.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-');
  }

  private static List<String> find(Pattern pattern, Path page) throws IOException {
    String prose = EXAMPLE.matcher(Files.readString(page)).replaceAll("");
    return pattern.matcher(prose).results().map(match -> match.group(1)).toList();
  }
}
