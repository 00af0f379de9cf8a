package dev.ringway.dns;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.dns.DnsSettings.TcpLimits;
import dev.ringway.testkit.Finished;
import dev.ringway.testkit.Ports;
import dev.ringway.testkit.Programs;
import dev.ringway.transport.Address;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What BIND's dig makes of each kind of answer. */
class DigTest {
  private static final int PORT = Ports.free();
  private static final DnsServer SERVER =
      DnsServer.start(
          Fixtures.settings(Address.loopback(PORT), RateLimit.DEFAULT, TcpLimits.DEFAULT),
          Fixtures.LOOPS);
  private static final String SOA =
      "30 IN SOA ns.shop.test. hostmaster.shop.test. 1 7200 3600 1209600 30";

  @AfterAll
  static void stop() {
    SERVER.close();
  }

  private static String dig(String arguments) {
    ProcessBuilder dig = new ProcessBuilder("" + Programs.require("dig"), "-r", "@127.0.0.1");
    dig.command().addAll(List.of(("-p " + PORT + " +norec +time=30 " + arguments).split(" ", -1)));
    String output = Finished.run(dig).out().replaceAll("[ \t]+", " ");
    assertThat(output).doesNotContain("malformed", "extra bytes", "mismatch", "MBZ", "bad packet");
    return output;
  }

  /** The counts are those of the answer, the authority and the additional section. */
  private static void assertReply(String output, String status, String flags, String counts) {
    assertThat(output)
        .contains("status: " + status + ",", "flags: " + flags + ";")
        .contains(
            "ANSWER: %s, AUTHORITY: %s, ADDITIONAL: %s\n"
                .formatted((Object[]) counts.split(" ", -1)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          www.shop.test                | qr aa       | 2 0 1   | www.shop.test. 30 IN A 192.0.2.2
          www.shop.test +tcp           | qr aa       | 2 0 1   | www.shop.test. 30 IN A 192.0.2.1
          www.shop.test aaaa +noedns   | qr aa       | 1 0 0   | 30 IN AAAA 2001:db8::1
          wWw.ShOp.TEST                | qr aa       | 2 0 1   | wWw.ShOp.TEST. 30 IN A 192.0.2.1
          www.shop.test any +notcp     | qr aa       | 2 0 1   | IN A 192.0.2.1
          www.shop.test -c any -t a    | qr          | 2 0 1   | IN A 192.0.2.1
          shop.test any                | qr aa       | 1 0 1   | IN SOA ns.shop.test.
          shop.test ns                 | qr aa       | 2 0 3   | ns.shop.test. 3600 IN AAAA 2001:db8::53
          SHOP.test ns                 | qr aa       | 2 0 3   | 3600 IN NS ns.other.test.
          ns.shop.test                 | qr aa       | 1 0 1   | 3600 IN A 192.0.2.53
          inner.deep.shop.test soa     | qr aa       | 1 0 1   | first\\.last.example.test.
          inner.deep.shop.test ns      | qr aa       | 1 0 3   | ns.shop.test. 3600 IN A 192.0.2.53
          forty.shop.test              | qr aa       | 40 0 1  | (UDP)
          forty.shop.test +noedns      | qr aa       | 40 0 0  | Truncated, retrying in TCP
          hundred.shop.test +bufsize=4096 | qr aa    | 100 0 1 | Truncated, retrying in TCP
          forty.shop.test +bufsize=600 +ignore | qr aa tc | 0 0 1 | udp: 1232
          www.shop.test +bufsize=1 +ignore | qr aa   | 2 0 1   | (UDP)
          geo.shop.test +subnet=10.1.2.0/24 | qr aa  | 1 0 1   | CLIENT-SUBNET: 10.1.2.0/24/16
          geo.shop.test +subnet=10.2.3.0/24 | qr aa  | 2 0 1   | CLIENT-SUBNET: 10.2.3.0/24/15
          geo.shop.test +subnet=2001:db8:e:100::/56 | qr aa | 1 0 1 | CLIENT-SUBNET: 2001:db8:e:100::/56/48
          geo.shop.test +subnet=0      | qr aa       | 2 0 1   | /0/0
          www.shop.test +subnet=10.1.2.0/23 | qr aa  | 2 0 1   | CLIENT-SUBNET: 10.1.2.0/23/0
          """)
  void answers(String arguments, String flags, String counts, String line) {
    String output = dig(arguments);
    assertReply(output, "NOERROR", flags, counts);
    assertThat(output).contains(line);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          nope.shop.test         | NXDOMAIN | shop.test.
          x.y.WWW.Shop.Test aaaa | NXDOMAIN | Shop.Test.
          www\\.shop.shop.test   | NXDOMAIN | shop.test.
          www.shop.test mx       | NOERROR  | shop.test.
          www.shop.test soa      | NOERROR  | shop.test.
          a.b.shop.test aaaa     | NOERROR  | shop.test.
          b.shop.test            | NOERROR  | shop.test.
          b.shop.test any        | NOERROR  | shop.test.
          deep.shop.test         | NOERROR  | shop.test.
          shop.test              | NOERROR  | shop.test.
          shop.test type1000     | NOERROR  | shop.test.
          """)
  void negativeAnswersCarryTheSoa(String arguments, String status, String owner) {
    String output = dig(arguments + " +subnet=10.1.2.0/24");
    assertReply(output, status, "qr aa", "0 1 1");
    assertThat(output).contains("\n" + owner + " " + SOA, "CLIENT-SUBNET: 10.1.2.0/24/0");
  }

  @Test
  void theClosestZoneAnswers() {
    assertThat(dig("x.inner.deep.shop.test"))
        .contains("NXDOMAIN", "inner.deep.shop.test. 7 IN SOA");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          other.test +rec                         | REFUSED | qr rd | 0 0 1
          myshop.test                             | REFUSED | qr    | 0 0 1
          test ns                                 | REFUSED | qr    | 0 0 1
          . ns +noedns                            | REFUSED | qr    | 0 0 0
          www.shop.test ch txt                    | REFUSED | qr    | 0 0 1
          shop.test axfr +comments                | REFUSED | qr    | 0 0 1
          shop.test ixfr=1 +comments              | REFUSED | qr    | 0 0 1
          shop.test soa +opcode=notify            | NOTIMP  | qr    | 0 0 1
          +noedns +opcode=15 +header-only         | NOTIMP  | qr    | 0 0 0
          +header-only                            | FORMERR | qr    | 0 0 1
          www.shop.test +ednsopt=8:00031800c63364 | FORMERR | qr    | 0 0 1
          shop.test soa +edns=1 +noednsneg        | BADVERS | qr    | 0 0 1
          shop.test soa +edns=1 +noednsneg +ednsflags=0x40 +ednsopt=100 | BADVERS | qr | 0 0 1
          """)
  void refusals(String arguments, String status, String flags, String counts) {
    assertReply(dig(arguments), status, flags, counts);
  }

  /** The tests of RFC 8906, section 8, that are not above. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          +noedns +noad            | qr aa    | 1 0 0 |
          +noedns +cd              | qr aa cd | 1 0 0 |
          +noedns +ad              | qr aa    | 1 0 0 |
          +noedns +zflag           | qr aa    | 1 0 0 |
          +noedns +rec             | qr aa rd | 1 0 0 |
          +noedns +tcp             | qr aa    | 1 0 0 |
          +ednsopt=100             | qr aa    | 1 0 1 | flags:; udp: 1232
          +ednsflags=0x40          | qr aa    | 1 0 1 | flags:; udp: 1232
          +dnssec                  | qr aa    | 1 0 1 | flags: do; udp: 1232
          +cookie +nsid +expire    | qr aa    | 1 0 1 | flags:; udp: 1232
          """)
  void unknownFlagsAndOptionsAreNeitherAnErrorNorRepeated(
      String arguments, String flags, String counts, String edns) {
    String output = dig("shop.test soa " + arguments);
    assertReply(output, "NOERROR", flags, counts);
    assertThat(output).contains(SOA, edns == null ? "" : "version: 0, " + edns + "\n;; QUESTION");
  }
}
