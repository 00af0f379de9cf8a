package dev.ringway.app.ring;

import dev.ringway.app.admin.RingReport;
import dev.ringway.app.admin.RingReport.Member;
import dev.ringway.app.cli.Words;
import java.util.ArrayList;
import java.util.List;

/** A ring's status, as lines for a terminal. */
final class StatusText {
  private StatusText() {}

  static List<String> of(RingReport report) {
    List<String> lines = new ArrayList<>();
    lines.add(
        "Pool '%s': a %s, placed by %s, epoch %d"
            .formatted(
                report.pool(), report.data(), report.placement().distribution(), report.epoch()));
    lines.add("ZooKeeper: " + zooKeeper(report));
    if (report.leader() != null) {
      lines.add("Leader: " + report.leader() + (report.leadsHere() ? " (this router)" : ""));
    } else if (report.coordinated()) {
      lines.add("Leader: none yet");
    }
    if (report.step() == null) {
      lines.add("Change: none under way");
    } else {
      lines.add("Change: " + ProgressDisplay.describe(report));
      lines.add("Keys move " + Words.rate(report.rate()));
    }
    if (report.step() == null && !report.obstacle().isEmpty()) {
      lines.add("Waiting: " + report.obstacle());
    }
    lines.add("");
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("SERVER", "ADDRESS", "WEIGHT", "SHARE", "HEALTH", "ROLE"));
    report.servers().forEach(server -> rows.add(row(server)));
    lines.addAll(Words.table(rows));
    for (Member server : report.servers()) {
      if (server.health().equals("old_data") && report.data().equals("store")) {
        lines.add(
            ("%1$s restarted with old data. Keep it with 'ringway ring accept %1$s', or delete it"
                    + " with 'ringway ring wipe %1$s'.")
                .formatted(server.label()));
      }
    }
    return lines;
  }

  private static String zooKeeper(RingReport report) {
    if (!report.coordinated()) {
      return "none; start the router with --zookeeper for changes and failover";
    }
    return report.coordinatorAnswers()
        ? "answering, with " + Words.count(report.parties(), "router")
        : "not answering; changes and failover wait for it";
  }

  private static List<String> row(Member server) {
    return List.of(
        server.label(),
        server.address(),
        beforeAndAfter("" + server.weight(), "" + server.weightAfter()),
        beforeAndAfter(Words.percent(server.share()), Words.percent(server.shareAfter())),
        server.health().replace('_', ' '),
        server.role());
  }

  private static String beforeAndAfter(String before, String after) {
    return before.equals(after) ? before : before + " -> " + after;
  }
}
