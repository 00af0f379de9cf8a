package dev.ringway.protocol;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Answers COMMAND, from the command table. */
final class RespCatalog {
  private final RespVocabulary vocabulary;
  private final RespVersion version;
  private final Output out;

  RespCatalog(RespVocabulary vocabulary, RespVersion version, Output out) {
    this.vocabulary = vocabulary;
    this.version = version;
    this.out = out;
  }

  void answer(RespRequest request) {
    Set<RespCommand> all = vocabulary.commands();
    if (request.arguments() > 2 + RespCommand.values().length && !request.is(1, "GETKEYS")) {
      out.writeLine("-ERR more names than there are commands; leave them out to get all");
    } else if (request.arguments() == 1 || request.is(1, "INFO")) {
      List<@Nullable RespCommand> named = named(request);
      Resp.array(out, named.size());
      named.forEach(this::describe);
    } else if (request.is(1, "DOCS")) {
      document(named(request).stream().filter(Objects::nonNull).toList());
    } else if (request.is(1, "COUNT") && request.arguments() == 2) {
      Resp.integer(out, all.size());
    } else if (request.is(1, "LIST") && request.arguments() == 2) {
      Resp.array(out, all.size());
      all.forEach(command -> Resp.bulk(out, command.lowerCaseName()));
    } else if (request.is(1, "GETKEYS") && request.arguments() > 2) {
      listKeys(request);
    } else {
      out.writeLine(
          "-ERR unknown subcommand or arguments for '%s'; use COUNT, LIST, INFO, DOCS or GETKEYS"
              .formatted(request.quote(1)));
    }
  }

  /** The commands after the subcommand, or all if it has none. */
  private List<@Nullable RespCommand> named(RespRequest request) {
    List<@Nullable RespCommand> named = new ArrayList<>();
    for (int argument = 2; argument < request.arguments(); argument++) {
      named.add(vocabulary.find(request, argument));
    }
    if (named.isEmpty()) {
      named.addAll(vocabulary.commands());
    }
    return named;
  }

  private void describe(@Nullable RespCommand command) {
    if (command == null) {
      version.nil(out);
      return;
    }
    Resp.array(out, 10);
    Resp.bulk(out, command.lowerCaseName());
    Resp.integer(out, command.arity);
    List<String> flags = RespFlags.of(command);
    version.set(out, flags.size());
    flags.forEach(flag -> out.writeLine("+" + flag));
    firstLastAndStep(command.keys).forEach(position -> Resp.integer(out, position));
    // No ACL categories, tips, key specifications or subcommands.
    IntStream.range(0, 4).forEach(empty -> version.set(out, 0));
  }

  private static List<Integer> firstLastAndStep(KeyPositions keys) {
    return switch (keys) {
      case NONE, SECOND, COUNTED, COUNTED_PAIRS, SCRIPT, STREAMS -> List.of(0, 0, 0);
      case FIRST, FIRST_AND_STORE, DESTINATION_COUNTED -> List.of(1, 1, 1);
      case FIRST_TWO -> List.of(1, 2, 1);
      case ALL -> List.of(1, -1, 1);
      case ALL_BUT_FIRST -> List.of(2, -1, 1);
      case PAIRS -> List.of(1, -1, 2);
    };
  }

  /** redis-cli needs a group for each command. */
  private void document(Collection<RespCommand> commands) {
    version.map(out, commands.size());
    for (RespCommand command : commands) {
      Resp.bulk(out, command.lowerCaseName());
      version.map(out, 2);
      Resp.bulks(out, "summary", "See docs/protocols.md in Ringway's manual", "group", "generic");
    }
  }

  private void listKeys(RespRequest request) {
    RespRequest asked =
        RespRequest.copyOf(
            inner -> {
              Resp.array(inner, request.arguments() - 2);
              request.writeBulks(2, request.arguments() - 2, inner);
            });
    if (RespCommand.named(asked, 0) == null) {
      out.writeLine("-ERR Invalid command specified");
    } else if (!asked.command().hasKeys() || (asked.refusal() == null && asked.keys() == 0)) {
      out.writeLine("-ERR The command has no key arguments");
    } else if (asked.refusal() != null) {
      out.writeLine("-ERR Invalid number of arguments specified for command");
    } else {
      Resp.array(out, asked.keys() + (asked.destination() == 0 ? 0 : 1));
      if (asked.destination() != 0) {
        asked.writeBulks(asked.destination(), 1, out);
      }
      IntStream.range(0, asked.keys())
          .forEach(key -> asked.writeBulks(asked.keyArgument(key), 1, out));
    }
  }
}
