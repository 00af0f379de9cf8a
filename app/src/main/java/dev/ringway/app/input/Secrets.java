package dev.ringway.app.input;

import java.nio.file.Path;

/** Reads a password from outside the configuration. No message from here quotes it. */
public final class Secrets {
  private Secrets() {}

  public static String inFile(Path file, Origin setting) {
    Origin origin = setting.about(file.toString());
    return oneLine(TextFile.read(file, origin), origin, "the file");
  }

  public static String inEnvironment(String variable, Origin setting) {
    String text = System.getenv(variable);
    if (text == null) {
      // What does not look like a name may be the password, given in its place.
      String name = variable.matches("[A-Z][A-Z_]*") ? variable : "of that name";
      throw setting.problem(
          "the environment has no variable %s; export it, and give its name without a $"
              .formatted(name));
    }
    if (text.contains("\ufffd")) {
      throw setting.problem("the variable is not text in this locale; set LC_ALL=C.UTF-8");
    }
    return oneLine(text, setting, "the variable");
  }

  /** Editors and shells add line ends and spaces that nobody means. */
  private static String oneLine(String text, Origin origin, String what) {
    String password = text.replaceFirst("^\ufeff", "").strip();
    if (password.isEmpty()) {
      throw origin.problem(what + " is empty; put the password in it");
    }
    if (password.chars().anyMatch(Character::isISOControl)) {
      throw origin.problem(
          what + " has several lines, or a control character; leave only the password in it");
    }
    return password;
  }
}
