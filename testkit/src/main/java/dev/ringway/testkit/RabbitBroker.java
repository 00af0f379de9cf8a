package dev.ringway.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A RabbitMQ node that shares nothing with one that the machine may run: it has its own folders,
 * cookie, ports and Erlang port mapper.
 */
public final class RabbitBroker implements AutoCloseable {
  private static final String USER = "ringway";

  private static final String PASSWORD = "secret";

  /** In Erlang's terms, which the node reads seconds sooner than a rabbitmq.conf. */
  private static final String SETTINGS =
      """
      [{kernel, [{inet_dist_use_interface, {127,0,0,1}}]},
       {rabbit, [{log, [{console, [{enabled, true}, {level, warning}]}, {file, [{file, false}]}]},
                 {tcp_listeners, [{"127.0.0.1", %d}]},
                 {default_user, <<"%s">>}, {default_pass, <<"%s">>}%s]}].
      """;

  private static final String TLS_SETTINGS =
      """
      {ssl_listeners, [{"127.0.0.1", %d}]}, {ssl_options, [{certfile, "%s"}, {keyfile, "%s"}]}\
      """;

  private final Path script = script();
  private final ScratchFolder folder = ScratchFolder.create();
  private final int tlsPort = Ports.free();
  private final String userInfo;
  private final Map<String, String> environment;
  private final RealServer portMapper;
  private final RealServer server;

  private RabbitBroker(@Nullable Login login, String... extraSettings) {
    int port = Ports.free();
    String user = login == null ? USER : login.user();
    String password = login == null ? PASSWORD : login.password();
    userInfo = user + ":" + URLEncoder.encode(password, UTF_8).replace("+", "%20");
    List<String> extra = new ArrayList<>(List.of(""));
    if (login != null) {
      extra.add(TLS_SETTINGS.formatted(tlsPort, login.own().certificate(), login.own().key()));
    }
    extra.addAll(List.of(extraSettings));
    folder.write(
        "rabbitmq.config", SETTINGS.formatted(port, user, password, String.join(",", extra)));

    int mapperPort = Ports.free();
    String epmd = Programs.require("epmd").toString();
    portMapper =
        RealServer.start(
            new ProcessBuilder(epmd, "-address", "127.0.0.1", "-port", "" + mapperPort),
            mapperPort);
    environment = environment(mapperPort);
    ProcessBuilder command = new ProcessBuilder(script.toString(), "-noinput");
    command.directory(folder.path().toFile()).environment().putAll(environment);
    try {
      server = RealServer.start(command, port);
    } catch (RuntimeException e) {
      portMapper.close();
      folder.close();
      throw e;
    }
  }

  /** Starts one, with more settings such as <code>{consumer_timeout, 1000}</code>. */
  public static RabbitBroker start(String... extraSettings) {
    return new RabbitBroker(null, extraSettings);
  }

  /** Starts one that admits only this login, and has a second port for TLS. */
  public static RabbitBroker start(Login login, String... extraSettings) {
    return new RabbitBroker(login, extraSettings);
  }

  /** Debian's command is a wrapper that switches to the system's user and folders. */
  private static Path script() {
    Path command = Programs.require("rabbitmq-server");
    return Unchecked.io(command::toRealPath).resolveSibling("rabbitmq-server");
  }

  private Map<String, String> environment(int mapperPort) {
    return Map.ofEntries(
        Map.entry("HOME", folder.path().toString()),
        Map.entry("ERL_EPMD_ADDRESS", "127.0.0.1"),
        Map.entry("ERL_EPMD_PORT", "" + mapperPort),
        Map.entry("RABBITMQ_NODENAME", "ringway-" + mapperPort + "@localhost"),
        Map.entry("RABBITMQ_DIST_PORT", "" + Ports.free()),
        Map.entry("RABBITMQ_CONF_ENV_FILE", "" + folder.file("none")),
        Map.entry("RABBITMQ_CONFIG_FILE", "" + folder.file("rabbitmq.config")),
        Map.entry("RABBITMQ_ADVANCED_CONFIG_FILE", "" + folder.file("none.config")),
        Map.entry("RABBITMQ_ENABLED_PLUGINS_FILE", "" + folder.file("plugins")),
        Map.entry("RABBITMQ_MNESIA_BASE", "" + folder.file("data")),
        Map.entry("RABBITMQ_LOG_BASE", "" + folder.file("log")),
        Map.entry("RABBITMQ_SCHEDULER_BIND_TYPE", "u"),
        Map.entry("RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS", "-start_epmd false"),
        Map.entry("RABBITMQ_CTL_ERL_ARGS", "-start_epmd false -dist_listen false"),
        // The script then becomes the node, so that signals reach it.
        Map.entry("RABBITMQ_ALLOW_INPUT", "true"));
  }

  public String url() {
    return "rabbitmq://" + userInfo + "@" + server.address();
  }

  /** Runs {@code rabbitmqctl} against this node. */
  public void control(String... args) {
    ProcessBuilder command = new ProcessBuilder("" + script.resolveSibling("rabbitmqctl"));
    command.command().addAll(List.of(args));
    command.environment().putAll(environment);
    Finished run = Finished.run(command);
    if (run.exitCode() != 0) {
      throw new IllegalStateException(command.command() + " failed: " + run.out() + run.err());
    }
  }

  public int tlsPort() {
    return tlsPort;
  }

  /** The process. What it stored outlasts a restart. */
  public RealServer server() {
    return server;
  }

  @Override
  public void close() {
    server.close();
    portMapper.close();
    folder.close();
  }
}
