package dev.ringway.app.ring;

import dev.ringway.app.input.Spelling;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

@Command(name = "status", description = "Shows servers, shares, health and the change under way.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class StatusCommand implements Runnable {
  @ParentCommand RingCommand ring;
  @Spec CommandSpec spec;

  @Option(names = "--json", description = "Prints the admin API's answer, one line for each pool.")
  boolean json;

  @Override
  public void run() {
    AdminClient client = ring.client();
    PrintWriter out = spec.commandLine().getOut();
    List<String> pools = ring.pool != null ? List.of(ring.pool) : client.pools();
    try {
      for (String pool : pools) {
        if (json) {
          out.print(client.reportText(pool));
          continue;
        }
        if (!pool.equals(pools.get(0))) {
          out.println();
        }
        StatusText.of(client.report(pool)).forEach(line -> out.println(Spelling.printable(line)));
      }
    } catch (IOException | IllegalArgumentException e) {
      throw client.unreachable(e);
    } finally {
      out.flush();
    }
  }
}
