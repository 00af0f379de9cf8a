package dev.ringway.app.admin;

import dev.ringway.handover.survey.Vitals;
import dev.ringway.node.Node;
import java.util.List;
import java.util.Map;

/** The cache nodes that run in this process, by name. */
public record NodesApi(Map<String, Node> nodes) {
  record Report(List<ServerReport> nodes) {}

  public void addTo(Routes routes) {
    routes.get(
        "/nodes",
        Access.FIGURES,
        request -> new Report(nodes.entrySet().stream().map(NodesApi::report).toList()));
  }

  private static ServerReport report(Map.Entry<String, Node> named) {
    Node node = named.getValue();
    ServerReport.Figures figures = ServerReport.Figures.of(Vitals.ofInfo(node.info()), 0);
    return new ServerReport(node.address().toString(), named.getKey(), null, figures);
  }
}
