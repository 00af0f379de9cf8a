package dev.ringway.app.queue;

import dev.ringway.app.cli.Words;
import dev.ringway.messaging.QueueStatus;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "status",
    description = "Shows how many messages wait, the age of the oldest, and the dead letters.")
final class StatusCommand extends BrokerCommand {
  @Parameters(paramLabel = "NAME", description = SOURCE_HELP + " Without one, all.")
  List<String> names = new ArrayList<>();

  @Override
  void run(Queues broker) {
    List<QueueStatus> queues = broker.status(names);
    output.result(
        queues.stream().map(Queues.Row::of).toList(),
        queues.isEmpty() ? List.of("The broker has no queues yet.") : table(queues));
  }

  private static List<String> table(List<QueueStatus> queues) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("QUEUE", "DEPTH", "OLDEST", "DEAD"));
    for (QueueStatus queue : queues) {
      rows.add(
          List.of(
              queue.name(),
              Words.number(queue.depth()),
              queue.oldestAge().isZero() ? "-" : Words.time(queue.oldestAge()),
              Words.number(queue.deadLetters())));
    }
    return Words.table(rows);
  }
}
