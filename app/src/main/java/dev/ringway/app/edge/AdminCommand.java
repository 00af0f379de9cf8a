package dev.ringway.app.edge;

import dev.ringway.app.admin.AdminServer;
import dev.ringway.app.admin.EdgeOrder;
import dev.ringway.app.admin.Json;
import dev.ringway.app.config.Addresses;
import dev.ringway.app.input.FlagParser;
import dev.ringway.app.input.Spelling;
import dev.ringway.app.ring.AdminClient;
import dev.ringway.transport.Address;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** A command that asks an edge something, or gives it an order. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
abstract class AdminCommand implements Runnable {
  @Spec CommandSpec spec;

  @Option(
      names = "--admin",
      paramLabel = "HOST:PORT",
      converter = AdminAddress.class,
      description = "The edge's admin API (default: ${DEFAULT-VALUE}).")
  Address.Tcp admin = Address.loopback(AdminServer.DEFAULT_PORT);

  abstract void run(AdminClient client) throws IOException;

  @Override
  public final void run() {
    AdminClient client = new AdminClient(List.of(admin));
    try {
      run(client);
    } catch (IOException e) {
      throw client.unreachable(e, "'ringway edge'", "edge");
    }
  }

  static <T> T order(AdminClient client, EdgeOrder.Action action, EdgeOrder order, Class<T> answer)
      throws IOException {
    return Json.readAnswer(
        client.post("/edge/" + Spelling.normalize(action.name()), order), answer);
  }

  void say(String line) {
    PrintWriter out = spec.commandLine().getOut();
    out.println(Spelling.printable(line));
    out.flush();
  }

  static final class AdminAddress extends FlagParser<Address.Tcp> {
    AdminAddress() {
      super(Addresses::portOrTcp);
    }
  }
}
