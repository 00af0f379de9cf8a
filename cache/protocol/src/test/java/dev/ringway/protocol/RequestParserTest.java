package dev.ringway.protocol;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RequestParserTest {
  private static final String MEMCACHED =
      "get a bb\r\nset k 1 2 4\r\n\r\n\r\n\r\ncas k 0 -1 0 9 noreply\r\n\r\n  delete   k 0\n"
          + "gat 5 a\tb\r\nincr k 18446744073709551615\r\nflush_all\r\n";
  private static final String RESP =
      "*2\r\n$3\r\nget\r\n$0\r\n\r\n*5\r\n$4\r\nMsEt\r\n$1\r\na\r\n$2\r\n\r\n\r\n$1\r\nb\r\n$1\r\n*\r\n"
          + "PING\r\nset \"a b\\x41\\n\" 'c\\'d'\n";

  @Test
  void memcachedRequestsAreTidiedAndLoseTheirNoreply() {
    assertThat(memcached(MEMCACHED, 1000))
        .containsExactly(
            "get a bb\r\n",
            "set k 1 2 4\r\n\r\n\r\n\r\n",
            "cas k 0 -1 0 9\r\n\r\n",
            "delete k 0\r\n",
            "gat 5 a\tb\r\n",
            "incr k 18446744073709551615\r\n",
            "flush_all\r\n");
  }

  @Test
  void inlineCommandsBecomeArrays() {
    assertThat(resp(RESP, 1000))
        .hasSize(4)
        .endsWith("*1\r\n$4\r\nPING\r\n", "*3\r\n$3\r\nset\r\n$5\r\na bA\n\r\n$3\r\nc'd\r\n");
  }

  @Test
  void aCopyOfAnInlineCommandIsTheSameRequest() {
    byte[] input = "\r\nget k\r\n".getBytes(ISO_8859_1);
    RespRequest request = new RespRequest();
    RespRequest.newParser().parse(input, 2, input.length, request);
    assertThat(request.copyOfWhole())
        .asString(ISO_8859_1)
        .isEqualTo("*2\r\n$3\r\nget\r\n$1\r\nk\r\n");
  }

  @Test
  void requestsReadTheSameHoweverTheyAreCut() {
    for (int piece = 1; piece < 40; piece++) {
      assertThat(memcached(MEMCACHED, piece)).isEqualTo(memcached(MEMCACHED, 1000));
      assertThat(resp(RESP, piece)).isEqualTo(resp(RESP, 1000));
    }
  }

  @Test
  void damagedInputIsRefusedOrWaitedForHoweverItIsCut() {
    Random random = new Random(7);
    for (int round = 0; round < 20_000; round++) {
      String text = damage(MEMCACHED, random);
      assertThat(memcached(text, 1 + random.nextInt(9))).as(text).isEqualTo(memcached(text, 1000));
      text = damage(RESP, random);
      assertThat(resp(text, 1 + random.nextInt(9))).as(text).isEqualTo(resp(text, 1000));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "set k x 0 9\r\nflush_all\r\n",
        "set k 4294967296 0 9\r\nflush_all\r\n",
        "set a\0b 0 0 9\r\nflush_all\r\n",
        "set k 0 0 9 junk\r\nflush_all\r\n",
        "cas k 0 0 9\r\nflush_all\r\n",
        "ms a\0b 9\r\nflush_all\r\n",
        "ms k 22 T0\r\nflush_all\r\nflush_all\r\n\r\n",
        "set k 0 0 22\r\nflush_all\r\nflush_all\r\n\r\n"
      })
  void valueOfARefusedWriteIsNeverRunAsACommand(String bad) {
    List<String> requests = memcached(bad + "get k\r\n", 3);
    assertThat(requests).hasSize(2).endsWith("get k\r\n");
    assertThat(requests.get(0)).contains("ERROR");
  }

  @Test
  void memcachedKeyMayHave250Bytes() {
    assertThat(memcached("get " + "k".repeat(250) + "\r\n", 99).get(0)).startsWith("get");
    assertThat(memcached("get a " + "k".repeat(251) + "\r\n", 99).get(0))
        .startsWith("CLIENT_ERROR")
        .contains("longer than 250 bytes");
  }

  @Test
  void bodyOfAnHttpRequestIsNeverRun() {
    assertThat(memcached("POST / HTTP/1.1\r\n\r\nflush_all\r\n", 99))
        .singleElement()
        .asString()
        .contains("not HTTP");
  }

  @Test
  void everyCommandIsFoundInAnyCaseAndNoNearMissIs() {
    for (RespCommand command : RespCommand.values()) {
      String name = command.name();
      assertThat(named(name)).isEqualTo(command).isEqualTo(named(command.lowerCaseName()));
      assertThat(named(name + "\0")).isNull();
      for (int at = 0; at < name.length(); at++) {
        char twin = (char) (name.charAt(at) ^ 0x80);
        assertThat(named(name.substring(0, at) + twin + name.substring(at + 1))).isNull();
      }
    }
  }

  private static RespCommand named(String name) {
    return RespCommand.named((" " + name + "\r\n").getBytes(ISO_8859_1), 1, name.length());
  }

  @Test
  void respRequestWithAnOversizedValueIsSkippedToItsEnd() {
    String big = "$101000\r\n" + "x".repeat(101_000) + "\r\n";
    String request = "*5\r\n$4\r\nMSET\r\n$1\r\na\r\n" + big + "$8\r\nFLUSHALL\r\n" + big;
    for (int piece : List.of(997, 300_000)) {
      assertThat(resp(request + "PING\r\n", piece))
          .containsExactly(Resp.tooLarge(100_000), "", "", "*1\r\n$4\r\nPING\r\n");
    }
  }

  @Test
  void endlessLinesAreRefused() {
    assertThat(memcached("get " + "k ".repeat(MemcachedParser.MAX_LINE_BYTES), 1 << 20).get(0))
        .contains("line is longer");
    assertThat(resp("k".repeat(70_000), 1000).get(0)).contains("too big inline request");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "*x\r\n",
        "*01\r\n",
        "*99999999\r\n",
        "*1\r\n:1\r\n",
        "*1\r\n$-1\r\n",
        "*1\r\n$04\r\nPING\r\n",
        "*1\r\n$999999999\r\n",
        "*1\r\n$3\r\nPING\r\n",
        "get \"open\r\n",
        "POST / HTTP/1.1\r\n"
      })
  void brokenRespFramingEndsTheConnection(String bad) {
    assertThat(resp(bad + "PING\r\n", 1)).singleElement().asString().contains("Protocol error");
  }

  private static String damage(String text, Random random) {
    String telling = "\r\n\0 *$-019\"'\\";
    StringBuilder damaged = new StringBuilder(text);
    for (int i = 0; i < 3; i++) {
      int at = random.nextInt(damaged.length());
      String put = String.valueOf(telling.charAt(random.nextInt(telling.length())));
      damaged.replace(at, at + random.nextInt(2), random.nextBoolean() ? put : "");
    }
    return damaged.toString();
  }

  private static List<String> memcached(String text, int piece) {
    return read(new MemcachedParser(20), new MemcachedRequest(), text, piece);
  }

  private static List<String> resp(String text, int piece) {
    return read(new RespParser(100_000), new RespRequest(), text, piece);
  }

  /** Each request as it would be passed on, or its refusal. */
  private static <R extends Request> List<String> read(
      RequestParser<R> parser, R request, String text, int piece) {
    byte[] all = text.getBytes(ISO_8859_1);
    List<String> requests = new ArrayList<>();
    int at = 0;
    for (int to = 0; to < all.length; ) {
      to = Math.min(all.length, to + piece);
      // A copy that ends where the input does shows any read beyond it.
      byte[] arrived = Arrays.copyOf(all, to);
      while (at < to && parser.parse(arrived, at, to, request)) {
        Output out = new Output();
        if (request.refusal() == null) {
          request.writeTo(out);
        } else {
          out.write(request.refusal());
        }
        requests.add(new String(out.bytes(), 0, out.size(), ISO_8859_1));
        if (request.endsConnection()) {
          return requests;
        }
        at = request.end();
      }
    }
    return requests;
  }
}
