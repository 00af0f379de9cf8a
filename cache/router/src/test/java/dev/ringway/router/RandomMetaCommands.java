package dev.ringway.router;

import dev.ringway.testkit.Packet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;

/**
 * Seeded text, meta and binary requests on a few keys. Each is made for a server from the CAS
 * tokens that it gave for those keys.
 */
final class RandomMetaCommands {
  static final long WRONG_TOKEN = 987654321;

  private static final String BASE64_KEY = "AA0KIP8= b";
  private static final String COUNTER = "n";
  static final List<String> META_KEYS = List.of("a", "b", "c", "d", BASE64_KEY, COUNTER);
  static final List<String> TEXT_KEYS = List.of("a", "b", "c", "d", COUNTER);
  static final List<String> BINARY_KEYS = List.of("a", "b", "c", "\0\r\n \377", "d\r", COUNTER);

  private final Random random;

  RandomMetaCommands(long seed) {
    random = new Random(seed);
  }

  Function<Map<String, Long>, String> text() {
    String key = TEXT_KEYS.get(random.nextInt(TEXT_KEYS.size()));
    String end = one("\r\n", " noreply\r\n");
    String item = " " + key + one(" 0 0 2", " 7 5500 2", " 0 -1 2");
    // The counter stays at two digits, since memcached pads one that gets shorter.
    String value = key.equals(COUNTER) ? "50\r\n" : one("ab\r\n", "a\n\r\n");
    String request =
        switch (random.nextInt(9)) {
          case 0, 1 -> one("gets", "gats 0", "gats 20500", "gat -1") + " " + key + " a c\r\n";
          case 2 -> one("set", "add", "replace") + item + end + value;
          case 3 -> one("append", "prepend") + " a 0 0 2" + end + "ab\r\n";
          case 4 -> "cas" + item + one(" @", " @", " 0", " " + WRONG_TOKEN) + end + value;
          case 5 -> one("incr ", "decr ") + key + " 1" + end;
          case 6 -> one("delete " + key, "touch " + key + one(" 0", " 5500", " -1")) + end;
          case 7 -> "mg " + key + " f t\r\n";
          default -> one("verbosity 0" + end, "flush_all" + end, "stats what\r\n");
        };
    return tokens -> request.replace("@", Long.toString(tokens.get(key)));
  }

  Function<Map<String, Long>, String> meta() {
    String key = META_KEYS.get(random.nextInt(META_KEYS.size()));
    String request = random.nextInt(25) == 0 ? badMeta() : key.equals(COUNTER) ? count() : on(key);
    return tokens -> request.replace("@", Long.toString(tokens.get(key)));
  }

  private String on(String key) {
    // After an append or an N, memcached 1.6.18 returns a base64 key as raw bytes.
    boolean isPlain = !key.equals(BASE64_KEY);
    String expiry = one("T0", "T5500", "T20500");
    String token = one("C@", "C@", "C0", "C" + WRONG_TOKEN);
    String value = one("", "x", "a\r\nMN\r\n");
    String mode = isPlain ? one("MA", "MP", "ME", "MR", "MS") : one("ME", "MR", "MS");
    String lease = isPlain ? "N7500" : "Ppath";
    return switch (random.nextInt(6)) {
      case 0, 1, 2 ->
          line(
              "mg " + key,
              "c",
              "f",
              "h",
              "l",
              "s",
              "t",
              "v",
              "u",
              "Lhint",
              expiry,
              lease,
              one("R100", "R9000"));
      case 3, 4 ->
          line(
                  "ms " + key.replaceFirst("^\\S+", "$0 " + value.length()),
                  "c",
                  "I",
                  one("F7", "F4294967295"),
                  expiry,
                  token,
                  mode)
              + value
              + "\r\n";
      default -> line("md " + key, "I", expiry, token);
    };
  }

  private String count() {
    String mode = one("MI", "M+", "MD", "M-");
    String amount = one("D0", "D7", "D18446744073709551615");
    String request = line("ma n", "c", "t", "v", "J98", "N7500", one("C@", "C0"), mode, amount);
    // A router cannot tell a new counter, for which memcached ignores q.
    return random.nextInt(6) == 0
        ? "md n\r\n"
        : request.contains(" N") ? request.replace(" q", "") : request;
  }

  private String badMeta() {
    return one(
            "mg",
            "mg a v v",
            "mg a q !",
            "mg a Tx",
            "md a q Cx",
            "ma a MX",
            "ms a 2 q MX\r\nmn",
            "ms a 2 Fx\r\nmn",
            "mg none O" + "x".repeat(32),
            "mg *!*! b",
            "mg  a  s  q",
            "me none",
            "md " + "k".repeat(251))
        + "\r\n";
  }

  private String line(String start, String... own) {
    List<String> flags = new ArrayList<>(List.of(own));
    flags.addAll(List.of("k", "q", "Oc" + random.nextInt(99)));
    Collections.shuffle(flags, random);
    List<String> words = new ArrayList<>(flags.subList(0, random.nextInt(flags.size())));
    words.add(0, start);
    return String.join(" ", words) + "\r\n";
  }

  Function<Map<String, Long>, String> binary() {
    String key = BINARY_KEYS.get(random.nextInt(BINARY_KEYS.size()));
    Packet request = key.equals(COUNTER) ? binaryCount() : binaryOn(key);
    int opaque = random.nextInt();
    int choice =
        request.opcode() == Packet.INCREMENT && !key.equals(COUNTER) ? 2 : random.nextInt(6);
    return tokens ->
        request
            .with(opaque, choice == 0 ? tokens.get(key) : choice == 1 ? WRONG_TOKEN : 0)
            .encode();
  }

  private Packet binaryOn(String key) {
    int expiry = one(0, 0, 5500, 2_100_000_000, -1, 3_000_000);
    String value = one("", "x", "a\r\nEN\r\n");
    return switch (random.nextInt(12)) {
      case 0, 1, 2 -> Packet.request(one(0x00, 0x09, 0x0c, 0x0d), "", key, "");
      case 3 -> Packet.request(one(0x1c, 0x1d, 0x1e, 0x23, 0x24), Packet.ints(expiry), key, "");
      case 4, 5, 6, 7 ->
          Packet.request(
              one(0x01, 0x02, 0x03, 0x11, 0x12, 0x13),
              Packet.ints(one(0, 7, -1), expiry),
              key,
              value);
      case 8 -> Packet.request(one(0x0e, 0x0f, 0x19, 0x1a), "", key, value);
      case 9 -> Packet.request(one(0x04, 0x14), "", key, "");
      case 10 -> Packet.request(Packet.INCREMENT, Packet.ints(0, 1, 0, 0, -1), key, "");
      default -> Packet.request(one(0x08, 0x18, 0x7f, 0xff), "", "", "");
    };
  }

  private Packet binaryCount() {
    String extras = Packet.ints(one(0, 0, -1), one(0, 7, -1), 0, 98, one(0, 5500, -1));
    return random.nextInt(6) == 0
        ? Packet.request(Packet.DELETE, "", COUNTER, "")
        : Packet.request(one(0x05, 0x06, 0x15, 0x16), extras, COUNTER, "");
  }

  private String one(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private int one(int... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
