package dev.ringway.dns;

import static dev.ringway.dns.Fixtures.ip;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.xbill.DNS.Flags;
import org.xbill.DNS.Type;

class RateLimitTest {
  private static final long SECOND = 1_000_000_000;
  private static final long START = Long.MAX_VALUE - SECOND;

  private RateLimiter limiter = new RateLimiter(RateLimit.of(10), START, 1);

  private long allowed(String client, int tries, long afterNanos) {
    Ip ip = Ip.of(ip(client));
    return IntStream.range(0, tries).filter(i -> limiter.allows(ip, START + afterNanos)).count();
  }

  @Test
  void aNetworkGetsItsRateAndSavesUpNoMoreThanASecond() {
    assertThat(allowed("192.0.2.1", 100, 0)).isEqualTo(10);
    assertThat(allowed("192.0.2.200", 100, 0)).isZero();
    assertThat(allowed("192.0.3.1", 100, 0)).isEqualTo(10);
    assertThat(allowed("192.0.2.1", 100, SECOND / 2)).isEqualTo(5);
    assertThat(allowed("192.0.2.1", 100, 3600 * SECOND)).isEqualTo(10);
    assertThat(allowed("2001:db8:0:1::1", 100, 0)).isEqualTo(10);
    assertThat(allowed("2001:db8:0:ff::2", 100, 0)).isZero();
    assertThat(allowed("2001:db8:0:100::1", 100, 0)).isEqualTo(10);
  }

  @Test
  void byDefaultLoopbackIsExemptAndARateOfZeroIsNoLimit() {
    assertThat(allowed("127.0.0.1", 5000, 0)).isEqualTo(10);
    limiter = new RateLimiter(RateLimit.DEFAULT, START, 1);
    assertThat(allowed("127.0.0.9", 5000, 0) + allowed("::1", 5000, 0)).isEqualTo(10_000);
    assertThat(allowed("192.0.2.1", 5000, 0)).isEqualTo(1000);
    limiter = new RateLimiter(RateLimit.of(0), START, 1);
    assertThat(allowed("192.0.2.1", 5000, 0)).isEqualTo(5000);
  }

  @Test
  void aMillionOtherNetworksNeitherFreeAVictimNorStarveABystander() {
    limiter = new RateLimiter(RateLimit.DEFAULT, START, 1);
    allowed("192.0.2.1", 1000, 0);
    Ip forged = new Ip();
    for (int i = 0; i < 1_000_000; i++) {
      forged.setV4(i << 8);
      limiter.allows(forged, START);
    }
    assertThat(allowed("192.0.2.1", 1000, 0)).isZero();
    assertThat(allowed("192.0.3.1", 1000, 0)).isGreaterThan(950);
  }

  @Test
  void pastTheLimitSomeAreSentToTcpWhichHasNone() {
    Service service = Fixtures.service();
    service.limiter = new RateLimiter(new RateLimit(10, 2, List.of()), 0, 1);
    Responder responder = new Responder(service);
    byte[] query = Fixtures.query(1, Fixtures.WWW, Type.A);
    Ip client = Ip.of(ip("192.0.2.1"));
    for (int i = 0; i < 1010; i++) {
      int length = responder.answerUdp(query, query.length, client, 4000, 0);
      if (i >= 10 && length > 0) {
        assertThat(length).isEqualTo(query.length);
        assertThat(Fixtures.parse(responder.reply(), length).getHeader().getFlag(Flags.TC))
            .isTrue();
      }
    }
    assertThat(service.figures()).containsEntry("answered", 10L);
    assertThat(service.figures().get("slipped")).isBetween(380L, 620L);
    assertThat(responder.answerTcp(query, 0, query.length, client)).isGreaterThan(query.length);
  }
}
