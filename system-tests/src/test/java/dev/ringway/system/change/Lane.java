package dev.ringway.system.change;

import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.extension.TestExecutionExceptionHandler;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/**
 * Scenarios that run in a row on one cluster, beside those of other kinds of server. Each takes the
 * ring as it finds it and leaves it calm. After a failure, the next one gets a new cluster.
 */
@Execution(ExecutionMode.CONCURRENT)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
abstract class Lane {
  private final ServerKind kind;
  private final List<String> poolSettings;
  private final List<String> routerFlags;
  private Cluster cluster;
  private Trial trial;
  private long seed;

  @RegisterExtension final ExecutionCondition choosesScenarios;

  @RegisterExtension
  final TestExecutionExceptionHandler discardsTheCluster =
      (context, failure) -> {
        if (cluster != null) {
          failure.addSuppressed(new Exception("the logs are in " + cluster.folder().path()));
          endCluster();
        }
        throw failure;
      };

  Lane(ServerKind kind, List<String> poolSettings, List<String> routerFlags) {
    this.kind = kind;
    this.poolSettings = poolSettings;
    this.routerFlags = routerFlags;
    choosesScenarios = Matrix.scenariosFor(kind);
  }

  Cluster cluster() {
    if (cluster == null) {
      cluster = new Cluster(kind);
      cluster.start(poolSettings, routerFlags);
    }
    return cluster;
  }

  Trial startClients() {
    return startClients(cluster().routers());
  }

  Trial startClients(List<Router> routers) {
    trial = new Trial(cluster(), routers, ++seed);
    return trial;
  }

  @AfterEach
  void stopClients() {
    if (trial != null) {
      trial.close();
    }
  }

  @AfterAll
  void endCluster() {
    if (cluster != null) {
      cluster.close();
      cluster = null;
    }
  }
}
