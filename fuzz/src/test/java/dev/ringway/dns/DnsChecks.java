package dev.ringway.dns;

import static dev.ringway.fuzz.Oracles.require;
import static dev.ringway.fuzz.Oracles.requireSame;

import dev.ringway.balance.Member;
import dev.ringway.balance.Strategy;
import dev.ringway.check.GroupState;
import dev.ringway.check.Target;
import dev.ringway.fuzz.Check;
import dev.ringway.fuzz.Oracles;
import dev.ringway.transport.Network;
import java.io.IOException;
import java.net.InetAddress;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.xbill.DNS.DClass;
import org.xbill.DNS.Flags;
import org.xbill.DNS.Message;
import org.xbill.DNS.Name;
import org.xbill.DNS.Rcode;
import org.xbill.DNS.Record;
import org.xbill.DNS.Section;
import org.xbill.DNS.Type;

/** The DNS server's own reader and writer of messages, against dnsjava's. */
public final class DnsChecks {
  public static final List<Check> ALL =
      List.of(new Check("queries", DnsChecks::query), new Check("names", DnsChecks::name));

  private static final Name ZONE = Names.absolute("a.test");
  private static final List<Name> NAMES =
      List.of("a.test", "w.a.test", "y.a.test", "x.y.a.test", "ns.a.test").stream()
          .map(Names::absolute)
          .toList();
  private static final Ip PEER = Ip.of(InetAddress.getLoopbackAddress());
  private static final Responder RESPONDER = responder();

  private DnsChecks() {}

  private static Responder responder() {
    Duration ttl = Duration.ofSeconds(30);
    List<Host> hosts =
        List.of(
            new Host("w.a.test", ttl, "few", Map.of(Network.parse("10.1.0.0/16"), "many")),
            new Host("x.y.a.test", ttl, "many", Map.of(Network.parse("fd00::/60"), "few")));
    Zone.NameServer server = new Zone.NameServer("ns.a.test", List.of(targetOf(1).address()));
    Service service = new Service();
    service.catalog =
        new Catalog(
            List.of(new Zone("a.test", List.of(server), "me@a.test", ttl, hosts)),
            Map.of("few", group(Strategy.HASH, 4), "many", group(Strategy.ROUND_ROBIN, 100)));
    return new Responder(service);
  }

  private static GroupAddresses group(Strategy strategy, int size) {
    GroupAddresses group = new GroupAddresses(strategy);
    group.update(
        new GroupState(
            IntStream.rangeClosed(1, size)
                .mapToObj(n -> new Member<>("b" + n, 1, targetOf(n)))
                .map(member -> new GroupState.Entry(member, true, true, false, null))
                .toList()));
    return group;
  }

  private static Target targetOf(int number) {
    return Target.parse((number % 2 == 0 ? "2001:db8::" : "192.0.2.") + number);
  }

  private static void query(byte[] input) throws IOException {
    byte[] overUdp = replyOf(RESPONDER.answerUdp(input, input.length, PEER, 5353, 0));
    // Over TCP a query lies among other bytes, which must not count.
    byte[] stream = new byte[input.length + 9];
    Arrays.fill(stream, (byte) 1);
    System.arraycopy(input, 0, stream, 2, input.length);
    byte[] overTcp = replyOf(RESPONDER.answerTcp(stream, 2, 2 + input.length, PEER));
    boolean isQuery = input.length >= Wire.HEADER_BYTES && input[2] >= 0;
    requireSame(isQuery, overUdp.length > 0, "exactly the queries are answered");
    requireSame(isQuery, overTcp.length > 0, "also over TCP");
    if (isQuery) {
      Message udp = read(overUdp);
      Message tcp = read(overTcp);
      requireSame(Wire.get16(input, 0), udp.getHeader().getID(), "the id comes back");
      requireSame(udp.getRcode(), tcp.getRcode(), "both transports give one code");
      require(!tcp.getHeader().getFlag(Flags.TC), "TCP truncates nothing");
      require(
          udp.getHeader().getFlag(Flags.TC) || overUdp.length == overTcp.length,
          "UDP says so if it leaves something out");
      require(overUdp.length <= (udp.getOPT() == null ? 512 : 1232), "a reply fits a datagram");
      compareWithDnsjava(input, tcp, overUdp.length);
    }
  }

  private static void compareWithDnsjava(byte[] input, Message reply, int udpBytes) {
    Record question = reply.getQuestion();
    int code = reply.getRcode();
    if (code != Rcode.NOERROR && code != Rcode.NXDOMAIN) {
      require(reply.getSection(Section.ANSWER).isEmpty(), "an error has no answer");
      require(udpBytes <= input.length, "an error amplifies nothing");
      return;
    }
    byte[] asked = question.toWire(Section.QUESTION);
    requireSame(
        asked,
        Arrays.copyOfRange(input, Wire.HEADER_BYTES, Wire.HEADER_BYTES + asked.length),
        "the question comes back in its own letter case");
    require(question.getName().subdomain(ZONE), "it answers only for its zone");
    requireSame(NAMES.contains(question.getName()), code == Rcode.NOERROR, "a name exists or not");
    List<Record> answers = reply.getSection(Section.ANSWER);
    for (Record answer : answers) {
      requireSame(question.getName(), answer.getName(), "an answer has the question's name");
      requireSame(DClass.IN, answer.getDClass(), "an answer is of the Internet");
      require(question.getType() == Type.ANY || question.getType() == answer.getType(), "its type");
    }
    requireSame(
        answers.isEmpty() ? List.of(ZONE) : List.of(),
        reply.getSection(Section.AUTHORITY).stream().map(Record::getName).toList(),
        "a negative answer has the zone's SOA");
    require(udpBytes <= 512 || udpBytes <= offeredBytes(input), "a reply fits the client's buffer");
  }

  private static int offeredBytes(byte[] query) {
    try {
      return new Message(query).getOPT().getPayloadSize();
    } catch (IOException | RuntimeException unreadable) {
      // dnsjava also reads the records and options that a server may skip.
      return Wire.MAX_UDP_BYTES;
    }
  }

  private static byte[] replyOf(int length) {
    return Arrays.copyOf(RESPONDER.reply(), length);
  }

  private static Message read(byte[] reply) throws IOException {
    byte[] asQuery = reply.clone();
    // dnsjava reads the records of some opcodes by other rules, and forgives a truncated message.
    asQuery[2] &= (byte) 0x85;
    // Nor does it know the client subnet of family 0, which old versions of dig send.
    if (Oracles.text(reply).endsWith("\0\b\0\4\0\0\0\0")) {
      asQuery[reply.length - 3] = 1;
    }
    Message strict = new Message(asQuery);
    requireSame(reply.length, strict.numBytes(), "a reply is its records and nothing else");
    if ((Wire.get16(reply, Wire.FLAGS_AT) & Wire.TRUNCATED) != 0) {
      strict.getHeader().setFlag(Flags.TC);
    }
    return strict;
  }

  private static void name(byte[] input) {
    Oracles.roundTrip(Oracles.text(input), Names::parse, name -> Names.absolute(name).toString());
  }
}
