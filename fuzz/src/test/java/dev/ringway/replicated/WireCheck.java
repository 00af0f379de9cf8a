package dev.ringway.replicated;

import dev.ringway.fuzz.Check;
import dev.ringway.fuzz.Oracles;
import java.util.BitSet;
import java.util.List;
import org.jgroups.ViewId;
import org.jgroups.util.UUID;

/** What the members of a replicated cache say to each other. */
public final class WireCheck {
  private static final Stamp STAMP = new Stamp(1, 2, 3);
  private static final Entry ENTRY = new Entry("k", new byte[] {'v'}, STAMP, STAMP, 4, 5);

  public static final Check CHECK =
      new Check(
          "replication",
          input ->
              Oracles.roundTrip(
                  input,
                  bytes -> Wire.decode(bytes, 0, bytes.length),
                  read -> Wire.encode(read.view(), read.message()),
                  RuntimeException.class),
          seed(new Message.Summary("a", 1, new History.Snapshot(2, List.of(STAMP)), List.of(3L))),
          seed(new Message.Fetch(BitSet.valueOf(new long[] {5}))),
          seed(new Message.Chunk(List.of(ENTRY), true)),
          seed(new Message.Update(STAMP, "k", ENTRY)),
          seed(new Message.Answer(new WriteId(1, 2), Outcome.APPLIED)));

  private WireCheck() {}

  private static byte[] seed(Message message) {
    return Wire.encode(new ViewId(new UUID(1, 2), 3), message);
  }
}
