package dev.ringway.fuzz;

import static dev.ringway.fuzz.Oracles.orRefused;
import static dev.ringway.fuzz.Oracles.require;
import static dev.ringway.fuzz.Oracles.requireSame;
import static dev.ringway.fuzz.Oracles.roundTrip;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ringway.app.config.Addresses;
import dev.ringway.app.config.Configuration;
import dev.ringway.app.config.ConfigurationFile;
import dev.ringway.app.config.Scope;
import dev.ringway.app.input.Parse;
import dev.ringway.app.input.UserException;
import dev.ringway.check.Target;
import dev.ringway.edge.proxy.Destinations;
import dev.ringway.messaging.spi.BrokerUrl;
import dev.ringway.transport.Network;
import dev.ringway.transport.PemCheck;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** What an operator writes: files, and the values of single settings. */
final class SettingChecks {
  static final List<Check> ALL =
      List.of(
          new Check("ringway.yaml", SettingChecks::file),
          new Check("nutcracker.yml", SettingChecks::file),
          new Check("amounts", input -> amount(new String(input, UTF_8))),
          new Check("addresses", input -> address(new String(input, UTF_8))),
          new Check("broker URLs", input -> broker(new String(input, UTF_8))),
          PemCheck.CHECK);

  private static final String SECRET = "Zq7Zq7";

  private SettingChecks() {}

  /** A file is read or refused in printable words, and alike if it was saved on Windows. */
  private static void file(byte[] input) throws IOException {
    String outcome = outcomeOf(input);
    String text = Oracles.text(input);
    if (text.matches("[ -~\\n]*+")) {
      byte[] fromWindows = ("\ufeff" + text.replace("\n", "\r\n")).getBytes(UTF_8);
      requireSame(outcome, outcomeOf(fromWindows), "line ends and a byte-order mark do not count");
    }
  }

  private static String outcomeOf(byte[] input) throws IOException {
    Path file = Sandbox.write("ringway.yaml", input);
    try {
      Configuration read = ConfigurationFile.read(file, 1, Scope.EVERYTHING);
      return read.nodes().keySet()
          + " "
          + read.routes().stream().map(route -> route.pool().servers()).toList();
    } catch (UserException refusal) {
      String message = refusal.getMessage();
      require(message.matches("[\\P{Cc}\\n]++"), "a refusal is printable: " + message);
      require(message.startsWith(file.toString()), "a refusal names the file: " + message);
      boolean quotesTheFile =
          Oracles.text(input).contains("xception") || Oracles.text(input).contains("\\");
      require(
          quotesTheFile || !message.contains("Exception"), "a refusal is for users: " + message);
      return "refused";
    }
  }

  private static void amount(String text) {
    roundTrip(text, Parse::size, bytes -> bytes > 999_999_999_999_999L ? text : bytes + "b");
    roundTrip(text, Parse::smallSize, bytes -> bytes + "b");
    roundTrip(
        text, Parse::durationOrZero, time -> time.toDays() > 10 ? text : time.toMillis() + "ms");
    roundTrip(text, Parse::port, String::valueOf);
    roundTrip(text, number -> Parse.number(number, -5, Integer.MAX_VALUE), String::valueOf);
    roundTrip(text, Addresses::permissions, Integer::toOctalString);
  }

  private static void address(String text) {
    roundTrip(text, Addresses::portOrTcp, Object::toString);
    roundTrip(text, Network::parse, Object::toString);
    roundTrip(text, Target::parse, Object::toString);
    roundTrip(text, Destinations.Entry::parse, entry -> text);
    roundTrip(text, server -> Addresses.server(server, 1, null), server -> server.address());
  }

  /** Whatever else a password holds, it shows neither in the URL's text nor in its refusal. */
  private static void broker(String text) {
    orRefused(() -> BrokerUrl.parse(text), IllegalArgumentException.class);
    String shown;
    try {
      shown = BrokerUrl.parse("artemis://user:" + text + SECRET + "@host:1").toString();
    } catch (IllegalArgumentException refusal) {
      shown = refusal.getMessage();
    }
    require(!shown.contains(SECRET), "a password stays hidden");
  }
}
