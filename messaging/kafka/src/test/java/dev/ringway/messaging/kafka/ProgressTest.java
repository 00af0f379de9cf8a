package dev.ringway.messaging.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.messaging.spi.Delivery;
import java.util.BitSet;
import java.util.Random;
import java.util.stream.LongStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.junit.jupiter.api.Test;

class ProgressTest {
  @Test
  void doneOffsetsAgreeWithAPlainSetAcrossCommits() {
    Random random = new Random(1);
    for (int round = 0; round < 50; round++) {
      BitSet model = new BitSet();
      DoneOffsets done = new DoneOffsets(0);
      for (int step = 0; step < 40; step++) {
        int start = random.nextInt(100);
        int end = start + random.nextInt(8);
        model.set(start, end);
        done.addRange(start, end);
        done = Progress.of(new Progress(done, 0).toCommit()).done();

        assertThat(done.firstOpen()).isEqualTo(model.nextClearBit(0));
        assertThat(done.countOpen(90)).isEqualTo(90 - model.get(0, 90).cardinality());
        assertThat(LongStream.range(0, 110).filter(done::contains).toArray())
            .isEqualTo(model.stream().asLongStream().toArray());
      }
    }
  }

  @Test
  void runsThatDoNotFitAreLeftUnfinished() {
    DoneOffsets done = new DoneOffsets(0);
    LongStream.range(0, 10_000).forEach(i -> done.add(2 * i + 1));

    OffsetAndMetadata commit = new Progress(done, 0).toCommit();

    assertThat(commit.metadata()).hasSizeLessThanOrEqualTo(4096);
    DoneOffsets read = Progress.of(commit).done();
    assertThat(LongStream.range(0, 20_000).filter(read::contains).toArray())
        .isEqualTo(LongStream.range(0, 1000).map(i -> 2 * i + 1).toArray());
  }

  @Test
  void anotherToolsMetadataIsIgnored() {
    Progress progress = Progress.of(new OffsetAndMetadata(7, "1,2,"));

    assertThat(progress.done().countOpen(20)).isEqualTo(13);
  }

  @Test
  void eachOwnerThatDiesWithAMessageRaisesItsCount() {
    OffsetAndMetadata commit = null;
    for (int count = 1; count <= 4; count++) {
      OwnedPartition owner = new OwnedPartition(Progress.of(commit));

      assertThat(accept(owner, 0).count()).isEqualTo(count);

      commit = owner.nextCommit();
    }
  }

  @Test
  void anOwnerThatLeavesInGoodOrderDoesNot() {
    OwnedPartition owner = new OwnedPartition(Progress.of(null));
    accept(owner, 0);
    owner.nextCommit();

    assertThat(accept(new OwnedPartition(Progress.of(owner.lastCommit())), 0).count()).isEqualTo(1);
  }

  @Test
  void offsetsWithoutARecordDoNotKeepTheCommitBack() {
    OwnedPartition owner = new OwnedPartition(Progress.of(null));
    accept(owner, 5).acknowledge();
    accept(owner, 9);

    assertThat(owner.nextCommit().offset()).isEqualTo(9);
  }

  @Test
  void metadataWithAGapButNoRunIsIgnored() {
    Progress read = Progress.of(new OffsetAndMetadata(5, "ringway1;2;3,1,7,"));

    assertThat(read.toCommit()).isEqualTo(new OffsetAndMetadata(5, "ringway1;0;"));
  }

  private static Delivery accept(OwnedPartition owner, long offset) {
    return owner.accept(new ConsumerRecord<>("topic", 0, offset, null, new byte[0]));
  }
}
