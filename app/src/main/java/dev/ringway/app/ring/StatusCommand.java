package dev.ringway.app.ring;

import dev.ringway.app.cli.Output;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.ParentCommand;

@Command(name = "status", description = "Shows servers, shares, health and the change under way.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class StatusCommand implements Runnable {
  @ParentCommand RingCommand ring;
  @Mixin Output output = new Output();

  @Override
  public void run() {
    AdminClient client = ring.client();
    List<String> pools = ring.pool != null ? List.of(ring.pool) : client.pools();
    try {
      for (String pool : pools) {
        if (output.isJson()) {
          output.encodedResult(client.reportText(pool));
          continue;
        }
        if (!pool.equals(pools.get(0))) {
          output.say("");
        }
        StatusText.of(client.report(pool)).forEach(output::say);
      }
    } catch (IOException | IllegalArgumentException e) {
      throw client.unreachable(e);
    }
  }
}
