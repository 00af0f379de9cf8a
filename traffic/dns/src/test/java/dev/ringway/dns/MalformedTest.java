package dev.ringway.dns;

import static dev.ringway.dns.Fixtures.WWW;
import static dev.ringway.dns.Fixtures.ip;
import static dev.ringway.dns.Fixtures.query;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.xbill.DNS.ClientSubnetOption;
import org.xbill.DNS.CookieOption;
import org.xbill.DNS.Flags;
import org.xbill.DNS.Message;
import org.xbill.DNS.Rcode;
import org.xbill.DNS.Type;

class MalformedTest {
  private static final int MUTANTS = Boolean.getBoolean("ringway.fullMatrix") ? 5_000_000 : 30_000;
  private static final Ip PEER = Ip.of(ip("127.0.0.1"));
  private static final String QUESTION = "03777777 0473686f70 0474657374 00 0001 0001";
  private static final String OPT = "00 0029 04d0 00000000";
  private static final List<byte[]> SOUND =
      List.of(
          query(1, WWW, Type.A),
          query(2, "shop.test", Type.NS, new CookieOption(new byte[8])),
          query(3, "no.such.shop.test", Type.AAAA),
          query(4, "hundred.shop.test", Type.A),
          query(5, "geo.shop.test", Type.A, new ClientSubnetOption(20, ip("10.1.0.0"))),
          query(6, "geo.shop.test", Type.ANY, new ClientSubnetOption(56, ip("2001:db8::"))));

  private final Responder responder = new Responder(Fixtures.service());

  private int ask(byte[] message) {
    return responder.answerUdp(message, message.length, PEER, 4000, 0);
  }

  private static byte[] hex(String text) {
    return HexFormat.of().parseHex(text.replace("Q", QUESTION).replace("O", OPT).replace(" ", ""));
  }

  /** Q is a sound question, and O an OPT record up to its length. */
  @ParameterizedTest
  @CsvSource({
    "no question,            0000 0000 0000 0000",
    "a missing question,     0001 0000 0000 0000",
    "two questions,          0002 0000 0000 0000 Q Q",
    "a cut-off question,     0001 0000 0000 0000 03777777 00 0001",
    "a pointer to itself,    0001 0000 0000 0000 c00c 0001 0001",
    "a reserved label type,  0001 0000 0000 0000 41 00 0001 0001",
    "trailing bytes,         0001 0000 0000 0000 Q 00",
    "records that are not,   0001 ffff ffff ffff Q",
    "two OPT records,        0001 0000 0000 0002 Q O 0000 O 0000",
    "OPT as an answer,       0001 0001 0000 0000 Q O 0000",
    "OPT with an owner,      0001 0000 0000 0001 Q 0161 O 0000",
    "OPT past the end,       0001 0000 0000 0001 Q O 0009",
    "half an option,         0001 0000 0000 0001 Q O 0002 0064",
    "an option past its end, 0001 0000 0000 0001 Q O 0004 0064 0001",
    "an empty subnet,        0001 0000 0000 0001 Q O 0004 0008 0000",
    "a subnet past its end,  0001 0000 0000 0001 Q O 0004 0008 0004",
    "too few address bytes,  0001 0000 0000 0001 Q O 000a 0008 0006 0001 18 00 0a01",
    "too many address bytes, 0001 0000 0000 0001 Q O 000a 0008 0006 0001 08 00 0a00",
    "bits past the prefix,   0001 0000 0000 0001 Q O 0009 0008 0005 0001 07 00 0b",
    "a prefix past 32 bits,  0001 0000 0000 0001 Q O 000d 0008 0009 0001 21 00 0a00000000",
    "a scope in a query,     0001 0000 0000 0001 Q O 0009 0008 0005 0001 08 08 0a",
    "two subnets,            0001 0000 0000 0001 Q O 0010 0008 0004 00010000 0008 0004 00010000"
  })
  void getsFormErrNoLargerThanItself(String flaw, String afterTheFlags) {
    byte[] message = hex("1234 0000" + afterTheFlags);
    int length = ask(message);
    Message reply = Fixtures.parse(responder.reply(), length);
    assertThat(reply.getRcode()).as(flaw).isEqualTo(Rcode.FORMERR);
    assertThat(reply.getOPT() != null).isEqualTo(afterTheFlags.contains("O"));
    assertThat(length).isLessThanOrEqualTo(message.length);
  }

  @ParameterizedTest
  @CsvSource({"255, REFUSED", "256, FORMERR"})
  void aNameHasAtMost255Bytes(int bytes, String code) {
    int last = bytes - 3 * 64 - 2;
    String name = ("3f" + "61".repeat(63)).repeat(3) + "%02x".formatted(last) + "61".repeat(last);
    int length = ask(hex("1234 0000 0001 0000 0000 0000" + name + "00 0001 0001"));
    assertThat(Rcode.string(Fixtures.parse(responder.reply(), length).getRcode())).isEqualTo(code);
  }

  @Test
  void whatCouldStartALoopGetsNothing() {
    assertThat(ask(hex("1234 8000 0001 0000 0000 0000 Q"))).isZero();
    assertThat(ask(hex("1234 0000 0001 0000 0000 00"))).isZero();
    assertThat(responder.answerUdp(SOUND.get(0), SOUND.get(0).length, PEER, 19, 0)).isZero();
  }

  @Test
  void mutantsGetASoundReplyOrNoneWhateverCameBefore() {
    Random random = new Random(1);
    Set<Integer> codes = new HashSet<>();
    for (int i = 0; i < MUTANTS; i++) {
      byte[] mutant = mutate(SOUND.get(random.nextInt(SOUND.size())), random);
      int length = ask(mutant);
      if (length > 0) {
        Message reply = Fixtures.parse(responder.reply(), length);
        boolean isError = reply.getRcode() != Rcode.NOERROR && reply.getRcode() != Rcode.NXDOMAIN;
        int most = isError ? mutant.length : reply.getOPT() == null ? 512 : 1232;
        boolean isSound =
            reply.numBytes() == length
                && length <= most
                && reply.getHeader().getID() == Wire.get16(mutant, 0)
                && reply.getHeader().getFlag(Flags.QR)
                && !reply.getHeader().getFlag(Flags.RA);
        assertThat(isSound).as(() -> HexFormat.of().formatHex(mutant)).isTrue();
        codes.add(reply.getRcode());
      }
    }
    assertThat(codes.stream().map(Rcode::string))
        .containsOnly("NOERROR", "NXDOMAIN", "REFUSED", "FORMERR", "NOTIMP", "BADVERS");
  }

  /** The array has the exact length, so that any read past the end throws. */
  private static byte[] mutate(byte[] sound, Random random) {
    int length = random.nextInt(4) == 0 ? 1 + random.nextInt(sound.length + 20) : sound.length;
    byte[] mutant = Arrays.copyOf(sound, length);
    for (int changes = random.nextInt(4); changes > 0; changes--) {
      mutant[random.nextInt(length)] = (byte) random.nextInt(random.nextBoolean() ? 256 : 3);
    }
    return mutant;
  }

  @Test
  void aQueryAllocatesNothing() {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    SOUND.forEach(this::ask);
    long before = threads.getCurrentThreadAllocatedBytes();
    for (int i = 0; i < 60_000; i++) {
      ask(SOUND.get(i % SOUND.size()));
    }
    assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(60_000);
  }
}
