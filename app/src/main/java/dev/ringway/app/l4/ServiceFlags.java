package dev.ringway.app.l4;

import dev.ringway.app.balancer.WeightedTarget;
import dev.ringway.app.cli.Flags;
import dev.ringway.app.config.L4Format;
import dev.ringway.app.input.FlagParser;
import dev.ringway.app.input.Parse;
import dev.ringway.balance.Member;
import dev.ringway.balance.Strategy;
import dev.ringway.check.Check;
import dev.ringway.check.GroupSpec;
import dev.ringway.check.Target;
import dev.ringway.l4.Mode;
import dev.ringway.l4.Protocols;
import dev.ringway.l4.Service;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** One service, given on the command line. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class ServiceFlags {
  @Spec(Spec.Target.MIXEE)
  CommandSpec spec;

  @Option(
      names = "--mode",
      paramLabel = "nat|direct",
      converter = ModeName.class,
      description = "Replies return through this machine (nat), or go straight back (direct).")
  @Nullable Mode mode;

  @Option(
      names = "--vip",
      paramLabel = "ADDRESS:PORT",
      converter = Vip.class,
      description = "The virtual address, which clients connect to.")
  @Nullable Target vip;

  @Option(
      names = "--backend",
      paramLabel = "ADDRESS[:PORT][=WEIGHT]",
      arity = "1..*",
      converter = WeightedTarget.class,
      description = "A backend (default: the virtual port, and weight 1).")
  List<Member<Target>> backends = new ArrayList<>();

  @Option(
      names = "--interface",
      paramLabel = "NAME",
      converter = Device.class,
      description = "Where clients' packets arrive (default: nat, any; direct, the backends').")
  @Nullable String device;

  @Option(
      names = "--protocol",
      paramLabel = "tcp|udp|both",
      converter = ProtocolName.class,
      description = "What to balance on the port (default: both).")
  Protocols protocols = Protocols.BOTH;

  @Option(
      names = "--balance",
      paramLabel = "HOW",
      converter = BalanceName.class,
      description = "weighted (default), round_robin, random or source.")
  Strategy strategy = Strategy.WEIGHTED;

  @Option(
      names = "--check-path",
      paramLabel = "PATH",
      description =
          "A healthy backend answers it with 2xx or 3xx (default: it accepts connections).")
  @Nullable String checkPath;

  @Option(
      names = "--check-port",
      paramLabel = "PORT",
      converter = Flags.Port.class,
      description = "The TCP port to check (default: the backend's).")
  int checkPort;

  @Option(
      names = "--check-interval",
      paramLabel = "TIME",
      converter = Flags.Time.class,
      description = "The time between checks (default: 1s).")
  Duration checkInterval = Check.PROMPT.interval();

  @Option(names = "--no-check", description = "Takes every backend for healthy.")
  boolean neverChecks;

  public Target vip() {
    if (vip == null) {
      throw misuse("there is no virtual address; give --vip ADDRESS:PORT, or --config FILE");
    }
    return vip;
  }

  public Service service() {
    Target address = vip();
    if (mode == null) {
      throw misuse("there is no mode; give --mode nat or --mode direct");
    } else if (backends.isEmpty()) {
      throw misuse("there is no backend; give --backend ADDRESS");
    }
    try {
      GroupSpec group =
          GroupSpec.ofMembers(backends.stream().map(one -> withPort(one, address)).toList());
      return new Service(
          mode, address, protocols, device, group.balancedBy(strategy).checkedBy(check()));
    } catch (IllegalArgumentException unfit) {
      throw misuse(String.valueOf(unfit.getMessage()));
    }
  }

  /** Named as in a file, so that flags and a file choose alike. */
  private static Member<Target> withPort(Member<Target> backend, Target vip) {
    Target target = backend.target().orPort(vip.port());
    return new Member<>(target.toString(), backend.weight(), target);
  }

  private Check check() {
    if (neverChecks && (checkPath != null || checkPort != 0)) {
      throw misuse("--no-check does not go with --check-path or --check-port; remove one");
    }
    Check usual = neverChecks ? Check.NONE : Check.prompt(null, checkInterval);
    return new Check(checkPath, usual.interval(), usual.timeout(), checkPort, usual.mode());
  }

  private ParameterException misuse(String causeAndFix) {
    return new ParameterException(spec.commandLine(), causeAndFix);
  }

  static final class ModeName extends FlagParser<Mode> {
    ModeName() {
      super(text -> Parse.choice(text, Mode.class));
    }
  }

  static final class ProtocolName extends FlagParser<Protocols> {
    ProtocolName() {
      super(text -> Parse.choice(text, Protocols.class));
    }
  }

  static final class BalanceName extends FlagParser<Strategy> {
    BalanceName() {
      super(L4Format::strategy);
    }
  }

  static final class Vip extends FlagParser<Target> {
    Vip() {
      super(Service::parseVip);
    }
  }

  static final class Device extends FlagParser<String> {
    Device() {
      super(Service::checkedDevice);
    }
  }
}
