package dev.ringway.app.serve;

import dev.ringway.app.cli.Flags;
import dev.ringway.app.config.Configuration;
import dev.ringway.app.config.ConfigurationFile;
import dev.ringway.app.config.Scope;
import dev.ringway.app.input.Failure;
import dev.ringway.app.input.UserException;
import dev.ringway.app.process.Control;
import dev.ringway.app.process.Exposure;
import dev.ringway.app.process.Launch;
import dev.ringway.app.stats.TwemproxyStats;
import dev.ringway.app.twemproxy.Daemon;
import dev.ringway.app.twemproxy.TwemproxyFlags;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "router",
    description = "Runs a router for the pools in a file. It takes twemproxy's flags too.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class RouterCommand implements Callable<Integer>, ServerCommand {
  @Spec CommandSpec spec;

  @Option(
      names = "--config",
      paramLabel = "FILE",
      description = "A ringway.yaml, or an unchanged nutcracker.yml.")
  @Nullable Path config;

  @Mixin ControlFlags control = new ControlFlags();
  @Mixin StatsFlags stats = new StatsFlags();
  @Mixin Exposure exposure = new Exposure();
  @Mixin Flags.Threads threads = new Flags.Threads();
  @Mixin TwemproxyFlags twemproxy = new TwemproxyFlags();

  @Override
  public Integer call() throws IOException, InterruptedException {
    PrintWriter err = spec.commandLine().getErr();
    twemproxy.setLogLevel();
    if (twemproxy.describesStats()) {
      TwemproxyStats.describe().forEach(err::println);
    } else if (twemproxy.onlyTests()) {
      return test(err);
    } else if (twemproxy.detaches()) {
      return Daemon.start(spec.commandLine().getParseResult().originalArgs(), Launch.READY, err);
    } else {
      Launch launch = launch();
      twemproxy.prepareToServe();
      launch.serve(twemproxy::writePidFile);
    }
    return ExitCode.OK;
  }

  /** Answers in twemproxy's words and with its status, which init scripts know. */
  private int test(PrintWriter err) {
    String verdict = "ringway: configuration file '" + twemproxy.file(config) + "' syntax is ";
    try {
      launch().rehearse().forEach(err::println);
      err.println(verdict + "ok");
      return ExitCode.OK;
    } catch (UserException refusal) {
      String.valueOf(refusal.getMessage()).lines().map("ringway: "::concat).forEach(err::println);
      err.println(verdict + "invalid");
      return Failure.FAILED.exitCode();
    }
  }

  @Override
  public Launch launch() {
    Configuration configuration =
        ConfigurationFile.readPools(twemproxy.file(config), threads.count, Scope.POOLS);
    Control chosen = control.read(configuration, /* embeddedByDefault= */ false);
    return new Launch(configuration, chosen.withStats(stats.read(configuration)), exposure);
  }
}
