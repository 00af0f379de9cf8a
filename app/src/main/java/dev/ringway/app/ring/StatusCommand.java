package dev.ringway.app.ring;

import dev.ringway.app.admin.Json;
import dev.ringway.app.admin.RingReport;
import dev.ringway.app.cli.Output;
import dev.ringway.insight.Sizing;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "status",
    description = "Shows servers, health, the change under way, and the hit rate at other sizes.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class StatusCommand implements Runnable {
  @ParentCommand RingCommand ring;
  @Mixin Output output = new Output();

  @Override
  public void run() {
    RingClient client = ring.client();
    List<String> pools = ring.pool != null ? List.of(ring.pool) : client.pools();
    try {
      for (String pool : pools) {
        String report = client.reportText(pool);
        Sizing sizing = client.sizing(pool);
        if (output.isJson()) {
          output.encodedResult(Json.withField(report, "sizing", sizing));
          continue;
        }
        if (!pool.equals(pools.get(0))) {
          output.say("");
        }
        StatusText.of(Json.readAnswer(report, RingReport.class)).forEach(output::say);
        output.say("");
        SizingText.of(sizing).forEach(output::say);
      }
    } catch (IOException | IllegalArgumentException e) {
      throw client.unreachable(e);
    }
  }
}
