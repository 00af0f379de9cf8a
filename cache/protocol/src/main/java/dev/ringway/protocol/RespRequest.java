package dev.ringway.protocol;

import dev.ringway.protocol.Decimals.NotANumber;
import java.util.Arrays;

/**
 * A RESP request. One with no arguments is a blank line, an empty array or the rest of a refused
 * request, and gets no reply.
 */
public final class RespRequest extends Request {
  private RespCommand command = RespCommand.PING;
  private int destination;

  /** Whether it came as an array, and so can be passed on as it is. */
  boolean framed;

  /** For a request that was refused halfway: how many of its arguments are still to be skipped. */
  int argumentsToSkip;

  public static RespRequest of(String... arguments) {
    return copyOf(out -> Resp.command(out, arguments));
  }

  /** Parses what the message writes into a request that has its own copy of the bytes. */
  public static RespRequest copyOf(Message request) {
    Output out = new Output();
    request.writeTo(out);
    return in(out.bytes(), out.size());
  }

  public static RequestParser<RespRequest> newParser() {
    return new RespParser(MAX_VALUE_BYTES);
  }

  static RespRequest in(byte[] bytes, int length) {
    RespRequest request = new RespRequest();
    newParser().parse(bytes, 0, length, request);
    return request;
  }

  public RespCommand command() {
    return command;
  }

  @Override
  public int destination() {
    return destination;
  }

  /**
   * Reads an argument as Redis reads an integer.
   *
   * @throws NotANumber if it is none
   */
  public long integer(int argument) {
    return Decimals.parseCanonical(bytes(), offset(argument), length(argument));
  }

  /** The argument with the database that MOVE or COPY writes to, or 0. */
  public int databaseArgument() {
    if (command == RespCommand.MOVE) {
      return 2;
    }
    int found = 0;
    for (int option = 3; command == RespCommand.COPY && option < arguments() - 1; option++) {
      found = is(option, "DB") ? option + 1 : found;
    }
    return found;
  }

  /** The database that MOVE or COPY writes to; negative if it names none, or none that can be. */
  public int otherDatabase() {
    int argument = databaseArgument();
    try {
      return argument == 0 ? -1 : Math.toIntExact(integer(argument));
    } catch (NotANumber | ArithmeticException noDatabase) {
      return -1;
    }
  }

  @Override
  public Routing routing() {
    return command.routing;
  }

  @Override
  public boolean isPlainGet() {
    return false;
  }

  @Override
  public boolean overwrites() {
    return switch (command) {
      case SET -> !hasOption("NX") && !hasOption("IFEQ");
      case SETEX, PSETEX, MSET, DEL, UNLINK -> true;
      default -> false;
    };
  }

  private boolean hasOption(String word) {
    for (int option = -command.arity; option < arguments(); option++) {
      if (is(option, word)) {
        return true;
      }
    }
    return false;
  }

  @Override
  public boolean isSilent() {
    return arguments() == 0 && !endsConnection();
  }

  @Override
  public void writeTo(Output out) {
    if (framed) {
      out.write(bytes(), start(), end() - start());
      return;
    }
    Resp.array(out, arguments());
    writeBulks(0, arguments(), out);
  }

  /** Always an array, since an inline command is shown as a copy of its words alone. */
  @Override
  public byte[] copyOfWhole() {
    if (framed) {
      return super.copyOfWhole();
    }
    Output out = new Output();
    writeTo(out);
    return Arrays.copyOf(out.bytes(), out.size());
  }

  /** Writes {@code count} arguments, from {@code first} on, as bulk strings. */
  public void writeBulks(int first, int count, Output out) {
    if (framed && first > 0) {
      // They lie framed and side by side already, after the CRLF of the argument before them.
      int from = offset(first - 1) + length(first - 1) + 2;
      int last = first + count - 1;
      out.write(bytes(), from, offset(last) + length(last) + 2 - from);
      return;
    }
    for (int argument = first; argument < first + count; argument++) {
      Resp.bulk(out, bytes(), offset(argument), length(argument));
    }
  }

  /** Looks the command up and finds its keys, once all arguments are in. */
  void interpret(RespVocabulary vocabulary) {
    int arguments = arguments();
    RespCommand named = arguments == 0 ? null : vocabulary.find(this, 0);
    if (named == null) {
      refuse(arguments == 0 ? "" : vocabulary.refusalOf(this));
      return;
    }
    command = named;
    destination = 0;
    if (named.arity > 0 ? arguments != named.arity : arguments < -named.arity) {
      refuse(named.wrongArity());
    } else if (named.keys == KeyPositions.FIRST) {
      setKeys(1, 1, 1);
    } else {
      findKeys(arguments);
    }
  }

  private void findKeys(int arguments) {
    switch (command.keys) {
      case NONE, FIRST -> {}
      case SECOND -> setKeys(2, arguments > 2 ? 1 : 0, 1);
      case FIRST_TWO -> setKeys(1, 2, 1);
      case ALL -> setKeys(1, arguments - 1, 1);
      case ALL_BUT_FIRST -> setKeys(2, arguments - 2, 1);
      case PAIRS -> {
        setKeys(1, arguments / 2, 2);
        if (arguments % 2 == 0) {
          refuse(command.wrongArity());
        }
      }
      case COUNTED -> takeCountedKeys(1, 1);
      case COUNTED_PAIRS -> takeCountedKeys(1, 2);
      case SCRIPT -> takeCountedKeys(2, 1);
      case STREAMS -> findStreams(arguments);
      case DESTINATION_COUNTED -> {
        destination = 1;
        takeCountedKeys(2, 1);
      }
      case FIRST_AND_STORE -> {
        setKeys(1, 1, 1);
        findStoreOption(arguments);
      }
    }
  }

  private void takeCountedKeys(int countArgument, int step) {
    try {
      long count = integer(countArgument);
      if (count < 1) {
        refuse("-ERR at least 1 key is needed for '%s' command".formatted(command.lowerCaseName()));
      } else if (count > (arguments() - countArgument - 1) / step) {
        refuse("-ERR Number of keys can't be greater than number of args");
      } else {
        setKeys(countArgument + 1, (int) count, step);
      }
    } catch (NotANumber notANumber) {
      refuse(Resp.NOT_AN_INTEGER);
    }
  }

  /** Lets through only the options that it knows, so that no BLOCK can hide among them. */
  private void findStreams(int arguments) {
    int option = 1;
    while (option < arguments && !is(option, "STREAMS")) {
      if (is(option, "NOACK")) {
        option++;
      } else if (is(option, "COUNT") || is(option, "CLAIM")) {
        option += 2;
      } else if (is(option, "GROUP")) {
        option += 3;
      } else {
        refuse(is(option, "BLOCK") ? RespVocabulary.NO_BLOCKING_READ : Resp.SYNTAX_ERROR);
        return;
      }
    }
    int keysAndIds = arguments - option - 1;
    if (keysAndIds < 2 || keysAndIds % 2 != 0) {
      refuse("-ERR Unbalanced list of streams: for each stream key an ID must be specified");
    } else {
      setKeys(option + 1, keysAndIds / 2, 1);
    }
  }

  private void findStoreOption(int arguments) {
    for (int option = -command.arity; option < arguments - 1; option++) {
      if (is(option, "STORE") || is(option, "STOREDIST")) {
        destination = ++option;
      } else if (is(option, "BY") || is(option, "GET")) {
        option++;
      }
    }
  }
}
