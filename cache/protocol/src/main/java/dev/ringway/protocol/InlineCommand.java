package dev.ringway.protocol;

import java.util.HexFormat;

/** Splits a line as redis-cli would: at blanks, with "double" and 'single' quotes. */
final class InlineCommand {
  private final byte[] line;
  private final int end;
  private final byte[] words;
  private int at;
  private int written;

  private InlineCommand(byte[] line, int from, int to) {
    this.line = line;
    at = from;
    end = to;
    words = new byte[to - from];
  }

  /** Points the request at an unquoted copy of the words; false if a quote is not closed. */
  static boolean split(byte[] line, int from, int to, Request request) {
    InlineCommand command = new InlineCommand(line, from, to);
    request.begin(command.words, from);
    while (command.skipBlanks()) {
      int start = command.written;
      if (!command.readWord()) {
        return false;
      }
      request.addArgument(start, command.written - start);
    }
    return true;
  }

  private boolean skipBlanks() {
    while (at < end && isBlank(line[at])) {
      at++;
    }
    return at < end;
  }

  private boolean readWord() {
    while (at < end && !isBlank(line[at])) {
      byte next = line[at++];
      if (next == '"' || next == '\'') {
        return readQuoted(next) && (at == end || isBlank(line[at]));
      }
      words[written++] = next;
    }
    return true;
  }

  private boolean readQuoted(byte quote) {
    while (at < end) {
      byte next = line[at++];
      if (next == quote) {
        return true;
      }
      boolean escapes = next == '\\' && at < end && (quote == '"' || line[at] == '\'');
      words[written++] = escapes ? readEscape() : next;
    }
    return false;
  }

  private byte readEscape() {
    byte code = line[at++];
    if (code == 'x'
        && at + 1 < end
        && HexFormat.isHexDigit(line[at])
        && HexFormat.isHexDigit(line[at + 1])) {
      return (byte) (HexFormat.fromHexDigit(line[at++]) << 4 | HexFormat.fromHexDigit(line[at++]));
    }
    return switch (code) {
      case 'n' -> '\n';
      case 'r' -> '\r';
      case 't' -> '\t';
      case 'b' -> '\b';
      case 'a' -> 7;
      default -> code;
    };
  }

  private static boolean isBlank(byte value) {
    return value == ' ' || value == '\t' || value == '\r';
  }
}
