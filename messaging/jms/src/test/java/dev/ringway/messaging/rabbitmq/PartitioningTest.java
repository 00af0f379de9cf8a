package dev.ringway.messaging.rabbitmq;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PartitioningTest {
  @Test
  void membersShareAllPartitionsEvenlyAndANewcomerOnlyTakes() {
    List<Set<Integer>> before = List.of();
    for (int members = 1; members <= 10; members++) {
      int size = members;
      List<Set<Integer>> shares =
          IntStream.range(0, size).mapToObj(rank -> Members.share(rank, size, 8)).toList();

      assertThat(shares.stream().flatMap(Set::stream))
          .containsExactlyInAnyOrder(0, 1, 2, 3, 4, 5, 6, 7);
      assertThat(shares)
          .allSatisfy(share -> assertThat(share).hasSizeBetween(8 / size, (7 + size) / size));
      for (int rank = 0; rank < before.size(); rank++) {
        assertThat(shares.get(rank)).isSubsetOf(before.get(rank));
      }
      before = shares;
    }
  }

  @Test
  void similarKeysSpreadEvenly() {
    var counts =
        IntStream.range(0, 8000)
            .mapToObj(i -> "order-" + 8 * i)
            .collect(groupingBy(new Topology(8)::partitionOf, counting()));

    assertThat(counts.values())
        .hasSize(8)
        .allSatisfy(count -> assertThat(count).isBetween(900L, 1100L));
  }

  @Test
  void aKeysPartitionIsPartOfTheStoredFormat() {
    assertThat(Stream.of("a", "b", "c").map(new Topology(8)::partitionOf)).containsExactly(7, 4, 1);
  }
}
