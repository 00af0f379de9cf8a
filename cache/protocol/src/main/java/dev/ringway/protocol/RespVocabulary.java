package dev.ringway.protocol;

import static dev.ringway.protocol.RespCommand.COMMAND;
import static dev.ringway.protocol.RespCommand.KEYS;
import static dev.ringway.protocol.RespCommand.RANDOMKEY;
import static dev.ringway.protocol.RespCommand.RESET;
import static dev.ringway.protocol.RespCommand.UNWATCH;
import static dev.ringway.protocol.RespCommand.WATCH;

import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The commands that a server has, and what it says of any other. */
public final class RespVocabulary {
  static final RespVocabulary WHOLE_TABLE =
      new RespVocabulary(EnumSet.allOf(RespCommand.class), /* isNode= */ false);

  /** For a server that is no {@link RespHost}. */
  static final RespVocabulary BASIC =
      new RespVocabulary(
          EnumSet.complementOf(EnumSet.of(KEYS, RANDOMKEY, WATCH, UNWATCH, COMMAND, RESET)),
          /* isNode= */ false);

  /** The commands of Redis 7.0 that the table lacks, so that no pool serves them. */
  private static final Set<String> ONLY_REDIS =
      Set.of(
          """
          acl asking bgrewriteaof bgsave blmove blmpop blpop brpop brpoplpush bzmpop bzpopmax
          bzpopmin cluster config debug failover fcall fcall_ro function lastsave latency lolwut
          migrate module monitor object pfdebug pfselftest psubscribe psync publish pubsub
          punsubscribe readonly readwrite replconf replicaof restore-asking role save script
          shutdown slaveof slowlog spublish ssubscribe subscribe sunsubscribe swapdb sync time
          unsubscribe wait xack xadd xautoclaim xclaim xdel xgroup xinfo xlen xpending xrange xread
          xreadgroup xrevrange xsetid xtrim"""
              .split("\\s", -1));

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
    if (isNode && ONLY_REDIS.contains(name)) {
      return lacking(name) + "send it straight to a Redis or Valkey server";
    }
    StringBuilder error = new StringBuilder("-ERR unknown command '");
    error.append(request.quote(0)).append("', with args beginning with: ");
    for (int at = 1; at < Math.min(request.arguments(), 1 + QUOTED_ARGUMENTS); at++) {
      error.append('\'').append(request.quote(at)).append("' ");
    }
    return error.toString();
  }

  private static String lacking(String name) {
    return "-ERR a Ringway node has no '" + name + "' command; ";
  }
}
