package dev.ringway.node.restart;

import static dev.ringway.fuzz.Oracles.bytes;
import static dev.ringway.fuzz.Oracles.orRefused;
import static dev.ringway.fuzz.Oracles.require;
import static dev.ringway.fuzz.Oracles.requireSame;
import static dev.ringway.fuzz.Oracles.text;

import dev.ringway.fuzz.Check;
import dev.ringway.store.Eviction;
import dev.ringway.store.Store;
import dev.ringway.store.StoreSettings;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.channels.Channels;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/** A snapshot is unusable, or fills a store that is saved and loaded again without a change. */
public final class SnapshotChecks {
  private static final long NOW = 1_800_000_000_000L;
  private static final Store STORE =
      new Store(
          new StoreSettings(2 << 20, 1000, Eviction.SCAN_RESISTANT, 1), () -> NOW, bytes("p/"));
  private static final Host HOST = new Host(STORE, "a:1", "run", /* tokenSalt= */ 7, () -> NOW);
  private static final SnapshotHeader HEADER =
      new SnapshotHeader(
          "a:1", "run", "id run\ncluster c cache 1", new Moment(NOW, "boot", 5), 9, 2 << 20, 3, 99);
  private static final String ITEM = "\0\0\0\0\1\0\0\0\1kv";
  private static final byte[] FILE = fileOf(HEADER::writeTo, frames -> write(ITEM, frames));

  public static final List<Check> ALL =
      List.of(
          new Check("files", SnapshotChecks::file, FILE),
          new Check("headers", SnapshotChecks::header, payloadOf(HEADER)),
          new Check("items", SnapshotChecks::items));

  private SnapshotChecks() {}

  /** The fuzzer can copy a checksum, but cannot make one for an item of its own. */
  private static void file(byte[] input) {
    Set<String> items = orRefused(() -> load(input), Unusable.class);
    require(
        items == null || items.isEmpty() || items.equals(load(FILE)) || !isNear(input, FILE),
        "a damaged file gives no other item");
  }

  private static boolean isNear(byte[] one, byte[] other) {
    int differences = Math.abs(one.length - other.length);
    for (int at = 0; at < Math.min(one.length, other.length); at++) {
      differences += one[at] == other[at] ? 0 : 1;
    }
    return differences <= 2;
  }

  private static void header(byte[] input) {
    verify(fileOf(frames -> write(text(input), frames), frames -> write(ITEM, frames)));
  }

  /** {@code @@} stands between frames. */
  private static void items(byte[] input) {
    List<String> payloads = List.of(text(input).split("@@", -1));
    verify(fileOf(HEADER::writeTo, frames -> payloads.forEach(one -> write(one, frames))));
  }

  private static void verify(byte[] file) {
    Set<String> items = orRefused(() -> load(file), Unusable.class);
    if (items != null) {
      byte[] saved = fileOf(HEADER::writeTo, frames -> ItemWriter.writeAll(HOST, frames));
      requireSame(items, load(saved), "a restart changes no item");
    }
  }

  private static Set<String> load(byte[] file) {
    STORE.databases().clearAll();
    Frames.Reader frames =
        new Frames.Reader(Channels.newChannel(new ByteArrayInputStream(file)), file.length);
    SnapshotHeader header = SnapshotHeader.readFrom(frames);
    RingMarker marker = new RingMarker(header.marker());
    require(!marker.run().contains("\n"), "a run is one word");
    STORE.reserve(header.items(), header.bytes());
    ItemLoader.loadAll(HOST, frames, new ItemLoader.Times(NOW, 0, /* isFlushed= */ false));
    Set<String> items = new TreeSet<>();
    STORE.forEach(
        item -> {
          byte[] both = new byte[item.keyLength() + item.valueLength()];
          item.copyKey(both, 0);
          item.copyValue(both, item.keyLength());
          long token = item.hasChosenVersion() || item.marks() != 0 ? item.version() : 0;
          long[] numbers = {
            item.database(), item.keyLength(), item.flags(), item.expiresAt(), item.marks(), token
          };
          require(items.add(item.type() + Arrays.toString(numbers) + text(both)), "a key is once");
        });
    requireSame((long) items.size(), STORE.stats().items(), "the store counts its items");
    return items;
  }

  private static byte[] fileOf(Consumer<Frames.Writer> header, Consumer<Frames.Writer> items) {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    header
        .andThen(items)
        .andThen(Frames.Writer::end)
        .accept(new Frames.Writer(Channels.newChannel(file)));
    return file.toByteArray();
  }

  private static byte[] payloadOf(SnapshotHeader header) {
    byte[] file = fileOf(header::writeTo, frames -> {});
    // Less the magic, the version and a length; and less a checksum and the empty frame.
    return Arrays.copyOfRange(file, 16, file.length - 12);
  }

  private static void write(String payload, Frames.Writer frames) {
    frames.write(bytes(payload), payload.length());
  }
}
