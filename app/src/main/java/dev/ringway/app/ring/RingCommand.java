package dev.ringway.app.ring;

import dev.ringway.app.admin.AdminServer;
import dev.ringway.app.cli.AdminLogin;
import dev.ringway.app.cli.Flags;
import dev.ringway.app.input.FlagParser;
import dev.ringway.app.input.Parse;
import dev.ringway.transport.Address;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** {@code ringway ring}, and the flags that all its commands take. */
@Command(
    name = "ring",
    description = "Shows and changes a ring while it serves.",
    subcommands = {
      StatusCommand.class,
      PlanCommand.class,
      ChangeCommand.Add.class,
      ChangeCommand.Remove.class,
      ChangeCommand.Weight.class,
      ChangeCommand.Apply.class,
      SmallCommands.Abort.class,
      SmallCommands.Rate.class,
      SmallCommands.Accept.class,
      SmallCommands.Wipe.class
    })
public final class RingCommand {
  @Option(
      names = "--admin",
      paramLabel = "HOST:PORT",
      split = ",",
      converter = Flags.PortOrAddress.class,
      scope = ScopeType.INHERIT,
      description = "The admin port of a router, or of several (default: 127.0.0.1:7070).")
  @Nullable List<Address.Tcp> routers;

  @Option(
      names = "--pool",
      paramLabel = "NAME",
      scope = ScopeType.INHERIT,
      description = "The pool, if the router has several.")
  @Nullable String pool;

  @Mixin AdminLogin login = new AdminLogin();

  RingClient client() {
    return new RingClient(
        login.clientOf(
            routers != null ? routers : List.of(Address.loopback(AdminServer.DEFAULT_PORT))));
  }

  static final class KeysPerSecond extends FlagParser<Long> {
    KeysPerSecond() {
      super(KeysPerSecond::parse);
    }

    private static long parse(String text) {
      if (!text.matches("(?i)unlimited|\\d{1,9}")) {
        throw new IllegalArgumentException(
            "'%s' is not a rate; give keys a second, like 5000, or 'unlimited'".formatted(text));
      }
      return text.equalsIgnoreCase("unlimited") ? 0 : Long.parseLong(text);
    }
  }

  static final class WeightNumber extends FlagParser<Integer> {
    WeightNumber() {
      super(text -> Parse.number(text, 1, Integer.MAX_VALUE));
    }
  }
}
