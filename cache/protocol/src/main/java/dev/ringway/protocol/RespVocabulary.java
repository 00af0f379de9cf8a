package dev.ringway.protocol;

import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The commands that a server has, and what it says of any other. */
public final class RespVocabulary {
  /** What a router has. */
  public static final RespVocabulary WHOLE_TABLE =
      new RespVocabulary(EnumSet.allOf(RespCommand.class), /* isNode= */ false);

  static final String NO_BLOCKING_READ =
      "-ERR Ringway has no blocking reads; leave BLOCK out, or send it straight to a Redis or Valkey server";

  /** The commands of Redis that would take over a connection which clients share. */
  private static final Set<String> BLOCKING =
      RespFlags.words(
          """
          blmove blmpop blpop brpop brpoplpush bzmpop bzpopmax bzpopmin monitor psubscribe
          punsubscribe ssubscribe subscribe sunsubscribe unsubscribe wait waitaof""");

  /** The commands of Redis that are about one server, and not about keys. */
  private static final Set<String> ABOUT_A_SERVER =
      RespFlags.words(
          """
          acl asking bgrewriteaof bgsave cluster config debug failover lastsave latency lolwut
          migrate module pfdebug pfselftest psync publish pubsub readonly readwrite replconf
          replicaof restore-asking role save shutdown slaveof slowlog spublish swapdb sync""");

  private static final int QUOTED_ARGUMENTS = 3;

  private final EnumSet<RespCommand> commands;
  private final boolean isNode;

  private RespVocabulary(EnumSet<RespCommand> commands, boolean isNode) {
    this.commands = commands;
    this.isNode = isNode;
  }

  /** A node has these commands on data, and all that are about the connection. */
  public static RespVocabulary ofNode(Set<RespCommand> onData) {
    EnumSet<RespCommand> commands = EnumSet.allOf(RespCommand.class);
    commands.removeIf(command -> command.routing != Routing.LOCAL && !onData.contains(command));
    return new RespVocabulary(commands, /* isNode= */ true);
  }

  Set<RespCommand> commands() {
    return commands;
  }

  /** The command that an argument names, if the server has it. */
  @Nullable RespCommand find(RespRequest request, int argument) {
    RespCommand named = RespCommand.named(request, argument);
    return named != null && commands.contains(named) ? named : null;
  }

  /** The error line for a request whose command the server lacks. */
  String refusalOf(RespRequest request) {
    String name = request.quote(0).toLowerCase(Locale.ROOT);
    if (isNode && RespCommand.named(request, 0) != null) {
      return lacking(name) + "a Redis or Valkey pool serves it";
    }
    if (BLOCKING.contains(name) || ABOUT_A_SERVER.contains(name)) {
      return (isNode ? lacking(name) : notPassedOn(name))
          + "send it straight to a Redis or Valkey server";
    }
    StringBuilder error = new StringBuilder("-ERR unknown command '");
    error.append(request.quote(0)).append("', with args beginning with: ");
    for (int at = 1; at < Math.min(request.arguments(), 1 + QUOTED_ARGUMENTS); at++) {
      error.append('\'').append(request.quote(at)).append("' ");
    }
    return error.toString();
  }

  private static String notPassedOn(String name) {
    return "-ERR a Ringway router does not pass '%s' on, since it %s; "
        .formatted(
            name,
            BLOCKING.contains(name)
                ? "blocks a connection that clients share"
                : "is about one server");
  }

  private static String lacking(String name) {
    return "-ERR a Ringway node has no '" + name + "' command; ";
  }
}
