package dev.ringway.app.edge;

import dev.ringway.app.admin.BalancerOrder;
import dev.ringway.app.admin.BalancerOrder.Action;
import dev.ringway.app.balancer.AdminCommand;
import dev.ringway.app.cli.AdminClient;
import dev.ringway.app.input.Origin;
import dev.ringway.app.input.TextFile;
import dev.ringway.app.input.UserException;
import dev.ringway.edge.cache.Warmup;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Fails if any URL is not in the cache afterwards. */
@Command(name = "warm", description = "Fills the cache from a list of URLs.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class WarmCommand extends AdminCommand {
  /** The admin API takes a MiB at a time. */
  private static final int BATCH = 50;

  @Parameters(paramLabel = "FILE", description = "One URL on each line.")
  Path file;

  @Override
  protected void run(AdminClient client) throws IOException {
    Origin origin = new Origin(file.toString());
    List<String> urls = origin.check(() -> Warmup.parse(TextFile.read(file, origin)));
    int cached = 0;
    List<String> problems = new ArrayList<>();
    for (int from = 0; from < urls.size(); from += BATCH) {
      BalancerOrder order = new BalancerOrder();
      order.urls = urls.subList(from, Math.min(urls.size(), from + BATCH));
      Warmup.Report report = order(client, Action.WARM, order, Warmup.Report.class);
      report.problems().forEach(output::say);
      problems.addAll(report.problems());
      cached += report.cached();
    }
    String result = "%d of %d URLs are cached.".formatted(cached, urls.size());
    boolean isComplete = cached == urls.size();
    output.result(
        new Warmup.Report(urls.size(), cached, problems), isComplete ? List.of(result) : List.of());
    if (!isComplete) {
      throw new UserException(result);
    }
  }
}
