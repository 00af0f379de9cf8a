package dev.ringway.app.balancer;

import dev.ringway.app.admin.AdminServer;
import dev.ringway.app.admin.BalancerOrder;
import dev.ringway.app.admin.Json;
import dev.ringway.app.cli.AdminClient;
import dev.ringway.app.cli.AdminLogin;
import dev.ringway.app.cli.Flags;
import dev.ringway.app.cli.Output;
import dev.ringway.app.input.Spelling;
import dev.ringway.transport.Address;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** A command that asks a running balancer something, or gives it an order. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public abstract class AdminCommand implements Runnable {
  @Spec protected CommandSpec spec;

  @Option(
      names = "--admin",
      paramLabel = "HOST:PORT",
      converter = Flags.PortOrAddress.class,
      description = "The admin API (default: ${DEFAULT-VALUE}).")
  Address.Tcp admin = Address.loopback(AdminServer.DEFAULT_PORT);

  @Mixin AdminLogin login = new AdminLogin();

  @Mixin protected Output output = new Output();

  protected abstract void run(AdminClient client) throws IOException;

  /** The command that runs the balancer. */
  protected String balancer() {
    return spec.parent().name();
  }

  String path() {
    return "/" + balancer();
  }

  @Override
  public final void run() {
    AdminClient client = login.clientOf(List.of(admin));
    try {
      run(client);
    } catch (IOException | IllegalArgumentException e) {
      throw client.unreachable(e, "'ringway " + balancer() + "'", "balancer");
    }
  }

  protected <T> T order(
      AdminClient client, BalancerOrder.Action action, BalancerOrder order, Class<T> answer)
      throws IOException {
    return Json.readAnswer(
        client.post(path() + "/" + Spelling.normalize(action.name()), order), answer);
  }
}
