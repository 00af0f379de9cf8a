package dev.ringway.app.input;

import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/** Reads a YAML file, and puts the parser's complaints in a user's terms. */
public final class YamlFile {
  private static final int MAX_DEPTH = 16;
  private static final Pattern SECRET = Pattern.compile("(?i)passw|auth");
  private static final LoadSettings SETTINGS = LoadSettings.builder().build();

  private final String name;
  private final String text;

  private YamlFile(String name, String text) {
    this.name = name;
    this.text = text;
  }

  /** Returns the top of the file's one document. */
  public static Value read(Path file) {
    return new YamlFile(file.toString(), TextFile.read(file, new Origin(file.toString()))).parse();
  }

  private Value parse() {
    try {
      limitNesting();
      Node top =
          new Compose(SETTINGS)
              .composeString(text)
              .orElseThrow(() -> new Origin(name).problem("the file is empty; add a pool to it"));
      return new Value(name, "the file", lineOf(top.getStartMark()), top);
    } catch (MarkedYamlEngineException e) {
      throw syntaxError(e);
    } catch (ReaderException e) {
      long line = text.codePoints().limit(e.getPosition()).filter(c -> c == '\n').count() + 1;
      throw Origin.line(name, (int) line).problem("there is a control character here; remove it");
    } catch (YamlEngineException e) {
      throw new Origin(name).problem("this is not valid YAML: " + e.getMessage());
    }
  }

  /** The composer recurses, so the depth is checked before it runs. */
  private void limitNesting() {
    int depth = 0;
    for (ParserImpl events = new ParserImpl(SETTINGS, new StreamReader(SETTINGS, text));
        events.hasNext(); ) {
      Event event = events.next();
      if (event instanceof CollectionEndEvent) {
        depth--;
      } else if (event instanceof CollectionStartEvent && ++depth > MAX_DEPTH) {
        throw Origin.line(name, lineOf(event.getStartMark()))
            .problem("this is nested over " + MAX_DEPTH + " deep; check the brackets");
      }
    }
  }

  private UserException syntaxError(MarkedYamlEngineException e) {
    int line = lineOf(e.getProblemMark());
    int opened = e.getContextMark().isPresent() ? lineOf(e.getContextMark()) : line;
    Origin origin = Origin.line(name, line);
    if (textOfLine(line).matches(" *\t.*")) {
      return origin.problem("YAML does not allow a tab in indentation; indent with spaces");
    }
    // It does not end a key, so the parser stumbles only on the next line.
    for (int suspect = Math.max(1, line - 1); suspect <= line; suspect++) {
      refuseNoBreakSpace(textOfLine(suspect), Origin.line(name, suspect));
    }
    // The parser's own words can quote the text that it stumbled on.
    if (SECRET.matcher(textOfLine(line) + textOfLine(opened)).find()) {
      return origin.problem(
          "this is not valid YAML; check the indentation, and put the password in single quotes");
    }
    String context = opened == line ? "" : ", in what begins on line " + opened;
    return origin.problem(
        "this is not valid YAML (%s%s); check the indentation, the quotes and the space after each key's colon"
            .formatted(e.getProblem().strip(), context));
  }

  /** Text copied from a web page can hold these, and they look like plain spaces. */
  static void refuseNoBreakSpace(String text, Origin origin) {
    if (text.contains("\u00a0")) {
      throw origin.problem("there is a no-break space here; type a plain space in its place");
    }
  }

  private String textOfLine(int line) {
    return text.lines().skip(line - 1L).findFirst().orElse("");
  }

  static int lineOf(Optional<Mark> mark) {
    return mark.map(Mark::getLine).orElse(0) + 1;
  }
}
