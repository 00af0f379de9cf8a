package dev.ringway.app.locate;

import dev.ringway.app.cli.Output;
import dev.ringway.app.cli.StandardOutput;
import dev.ringway.app.config.ConfigurationFile;
import dev.ringway.app.config.Scope;
import dev.ringway.app.input.Origin;
import dev.ringway.app.input.Spelling;
import dev.ringway.app.input.UserException;
import dev.ringway.pool.PoolSettings;
import dev.ringway.ring.Ring;
import dev.ringway.router.Route;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "locate",
    description = "Reads keys from standard input, one a line, and prints each with its server.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class LocateCommand implements Runnable {
  @Option(
      names = "--config",
      paramLabel = "FILE",
      required = true,
      description = "A ringway.yaml, or an unchanged nutcracker.yml.")
  Path config;

  @Option(names = "--pool", paramLabel = "NAME", description = "The pool, if the file has several.")
  @Nullable String poolName;

  @Mixin Output output = new Output();

  @Override
  public void run() {
    PoolSettings pool = pool();
    Ring ring = Ring.of(pool.placement(), pool.servers());
    StandardOutput out = new StandardOutput();
    try {
      new Locator(ring, out, output.isJson()).locateAll(System.in);
    } catch (IOException e) {
      if (!out.hasFailed()) {
        throw new UserException(
            "cannot read standard input (%s); check where it leads".formatted(e.getMessage()));
      } else if (out.fault().isPresent()) {
        throw new UserException(out.fault().get());
      }
    }
  }

  public PoolSettings pool() {
    List<PoolSettings> pools =
        ConfigurationFile.readPools(config, 1, Scope.RINGS).routes().stream()
            .map(Route::pool)
            .toList();
    List<String> names = pools.stream().map(PoolSettings::name).toList();
    return pools.get(new Origin("--pool").check(() -> Spelling.indexOfPool(poolName, names)));
  }
}
