package dev.ringway.ring;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The default placement gives no server more than 1.05 times its fair share. */
class BalanceTest {
  private static final int MOST_SERVERS = Boolean.getBoolean("ringway.fullMatrix") ? 200 : 40;

  /** Shrinks one ring. Only the removed server's slots move, so only those are looked up again. */
  @Test
  void equalServersGetEqualSharesAtEverySizeFrom3() {
    int[] slotsOf = new int[MOST_SERVERS];
    short[] owners = new short[Rendezvous.SLOTS];
    Arrays.fill(owners, (short) MOST_SERVERS);
    for (int count = MOST_SERVERS; count >= 3; count--) {
      List<Server> servers = Rings.servers(count);
      Layout layout = Layout.of(Placement.DEFAULT, servers);
      for (int slot = 0; slot < owners.length; slot++) {
        if (owners[slot] == count) {
          owners[slot] = (short) layout.ownerOf(slot);
          slotsOf[owners[slot]]++;
        }
      }
      assertThat(busiest(servers, slotsOf)).as("%d servers", count).isLessThan(1.025);
    }
  }

  @ParameterizedTest
  @CsvSource({"3, 100", "10, 10", "200, 4"})
  void sharesFollowWeightsWhateverTheNames(int count, int heaviest) {
    Random random = new Random(count);
    List<Server> servers =
        IntStream.range(0, count)
            .mapToObj(
                i -> new Server("h", 1, 1 + random.nextInt(heaviest), "n" + random.nextLong()))
            .toList();
    assertThat(busiest(servers)).isLessThan(1.035);
  }

  @Test
  void aTinyServerBesideAHugeOneGetsItsShare() {
    assertThat(busiest(List.of(Rings.server(1, 1), Rings.server(2, 500)))).isLessThan(1.035);
  }

  /** Exact: counts every slot. */
  private static double busiest(List<Server> servers) {
    Layout layout = Layout.of(Placement.DEFAULT, servers);
    int[] slots = new int[servers.size()];
    for (int slot = 0; slot < Rendezvous.SLOTS; slot++) {
      slots[layout.ownerOf(slot)]++;
    }
    return busiest(servers, slots);
  }

  private static double busiest(List<Server> servers, int[] slots) {
    double slotsPerWeight = (double) Rendezvous.SLOTS / (double) Layout.totalWeight(servers);
    return IntStream.range(0, servers.size())
        .mapToDouble(i -> slots[i] / (slotsPerWeight * servers.get(i).weight()))
        .max()
        .orElseThrow();
  }
}
