package dev.ringway.app.edge;

import dev.ringway.app.admin.BalancerOrder;
import dev.ringway.app.balancer.AdminCommand;
import dev.ringway.app.cli.AdminClient;
import dev.ringway.app.input.UserException;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** The {@code ringway purge} command. */
@Command(name = "purge", description = "Makes an edge and its layers forget cached responses.")
public final class PurgeCommand extends AdminCommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "URL",
      description = "A whole URL, or /path for all hosts.")
  @Nullable String url;

  @Option(names = "--prefix", description = "Every URL that starts with it.")
  boolean isPrefix;

  @Option(
      names = "--tag",
      paramLabel = "TAG",
      description = "In place of a URL: all with this tag.")
  @Nullable String tag;

  @Override
  protected String balancer() {
    return "edge";
  }

  @Override
  protected void run(AdminClient client) throws IOException {
    if ((url == null) == (tag == null) || (isPrefix && url == null)) {
      throw new ParameterException(spec.commandLine(), "give URL, --prefix URL or --tag TAG");
    }
    BalancerOrder order = new BalancerOrder();
    order.url = isPrefix ? null : url;
    order.prefix = isPrefix ? url : null;
    order.tag = tag;
    BalancerOrder.Purged purged =
        order(client, BalancerOrder.Action.PURGE, order, BalancerOrder.Purged.class);
    output.result(purged, purged.problems().isEmpty() ? List.of("Purged.") : purged.problems());
    if (!purged.problems().isEmpty()) {
      throw new UserException(
          "This edge is purged, but not all above it are. Mend that, and purge again.");
    }
  }
}
