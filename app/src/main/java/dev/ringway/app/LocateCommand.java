package dev.ringway.app;

import dev.ringway.app.config.Scope;
import dev.ringway.app.input.Origin;
import dev.ringway.app.input.Spelling;
import dev.ringway.app.input.UserException;
import dev.ringway.pool.PoolSettings;
import dev.ringway.ring.Ring;
import dev.ringway.router.Route;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "locate",
    description = "Reads keys from standard input, one a line, and prints each with its server.")
final class LocateCommand implements Runnable {
  @Mixin PoolsFile config = new PoolsFile();

  @Option(names = "--pool", paramLabel = "NAME", description = "The pool, if the file has several.")
  @Nullable String poolName;

  @Override
  public void run() {
    PoolSettings pool = pool();
    // Not System.out, which would hide a full disk or a reader that has gone.
    FileOutputStream out = new FileOutputStream(FileDescriptor.out);
    try {
      new Locator(Ring.of(pool.placement(), pool.servers()), out).locateAll(System.in);
    } catch (IOException e) {
      boolean readerHadEnough = "Broken pipe".equals(e.getMessage());
      if (!readerHadEnough) {
        throw new UserException(e.getMessage() + "; check where standard input and output lead");
      }
    }
  }

  PoolSettings pool() {
    List<PoolSettings> pools =
        config.read(1, Scope.RINGS).routes().stream().map(Route::pool).toList();
    List<String> names = pools.stream().map(PoolSettings::name).toList();
    return pools.get(new Origin("--pool").check(() -> Spelling.indexOfPool(poolName, names)));
  }
}
