package dev.ringway.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ringway.node.restart.Host;
import dev.ringway.node.restart.RestartSettings;
import dev.ringway.node.restart.SnapshotException;
import dev.ringway.node.restart.WarmRestart;
import dev.ringway.protocol.MarkerKey;
import dev.ringway.store.Eviction;
import dev.ringway.store.Store;
import dev.ringway.store.StoreSettings;
import dev.ringway.testkit.Ports;
import dev.ringway.testkit.Wire;
import dev.ringway.transport.Address;
import dev.ringway.transport.EventLoops;
import dev.ringway.transport.ListenException;
import dev.ringway.transport.ListenSettings;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SnapshotTest {
  private static final long START = 1_800_000_000_000L;
  private static final int MIB = 1 << 20;
  private static final String NIL = "$-1\r\n";

  @TempDir Path folder;

  private final EventLoops loops = EventLoops.start("node", 2);
  private final AtomicLong millis = new AtomicLong(START);
  private final List<Wire> clients = new ArrayList<>();
  private int port = Ports.free();
  private StoreSettings store = store(16, 1);
  private Node node;

  @AfterEach
  void end() {
    kill();
    loops.close();
  }

  @Test
  void everyKindOfItemReturnsInAnotherSizeOfStore() {
    start();
    fillWithEveryKind();
    String large = "0123456789".repeat(70_000);
    connect().call("SET", "large", large);
    stop();
    assertThat(folder.resolve("snapshot"))
        .satisfies(
            file ->
                assertThat(Files.getPosixFilePermissions(file))
                    .isEqualTo(PosixFilePermissions.fromString("rw-------")));

    store = store(128, 2);
    millis.addAndGet(60_000);
    start();

    assertEveryKindAfterAMinute();
    assertThat(connect().call("GET", "large")).contains(large);
  }

  /** The file has the items of {@link #fillWithEveryKind} in format 1. It must never change. */
  @Test
  void formatOneOpens() throws IOException {
    try (InputStream golden = getClass().getResourceAsStream("format-1.snapshot")) {
      Files.copy(golden, folder.resolve("snapshot.accepted"));
    }
    millis.addAndGet(60_000);
    start();
    assertEveryKindAfterAMinute();
  }

  private void fillWithEveryKind() {
    Wire text = connect();
    text.ask("set plain 4000000000 0 5\r\nhello\r\n");
    text.ask("set brief 0 30 1\r\nx\r\n");
    text.ask("set rw-pinned/session 0 0 2\r\nme\r\n");
    text.ask("ms chosen 1 E77\r\nc\r\n");
    text.ask("ms stale 3\r\nold\r\n");
    text.ask("md stale I\r\n");
    text.ask("mg leased N3000\r\n");
    Wire resp = connect();
    resp.call("SET", "lasting", "v", "PXAT", "" + (START + 100L * 24 * 3600 * 1000));
    resp.call("SET", "", "");
    resp.call("SELECT", "15");
    resp.call("HSET", "plain", "a", "1", "b", "2");
  }

  private void assertEveryKindAfterAMinute() {
    Wire text = connect();
    assertThat(text.ask("get plain brief rw-pinned/session\r\n"))
        .isEqualTo(
            "VALUE plain 4000000000 5\r\nhello\r\nVALUE rw-pinned/session 0 2\r\nme\r\nEND\r\n");
    assertThat(text.ask("mg chosen c\r\n")).isEqualTo("HD c77\r\n");
    assertThat(text.ask("mg stale v\r\n")).contains(" X", " W", "old");
    assertThat(text.ask("mg leased N3000\r\n")).isEqualTo("HD Z\r\n");
    assertThat(text.ask("stats\r\n")).doesNotContain("STAT pinned_bytes 0\r");
    Wire resp = connect();
    assertThat(resp.call("PEXPIRETIME", "lasting"))
        .isEqualTo(":" + (START + 100L * 24 * 3600 * 1000) + "\r\n");
    assertThat(resp.call("GET", "")).isEqualTo("$0\r\n\r\n");
    resp.call("SELECT", "15");
    assertThat(resp.call("HGETALL", "plain")).isEqualTo(Wire.resp("a", "1", "b", "2"));
  }

  @Test
  void aTokenFromBeforeLosesUnlessItIsALeases() {
    start();
    Wire before = connect();
    String token = tokenIn(before.ask("ms key 1 c\r\na\r\n"));
    String lease = tokenIn(before.ask("mg leased c N300\r\n"));
    stop();
    start();

    Wire after = connect();
    assertThat(after.ask("cas key 0 0 1 " + token + "\r\nb\r\n")).isEqualTo("EXISTS\r\n");
    assertThat(after.ask("ms leased 1 C" + lease + "\r\nb\r\n")).isEqualTo("HD\r\n");
    assertThat(after.ask("ms leased 1 C" + lease + "\r\nc\r\n")).isEqualTo("EX\r\n");
  }

  private static String tokenIn(String reply) {
    return reply.replaceAll("(?s).* c(\\d+).*", "$1");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aClockThatWasSetBackProlongsNothing() {
    start();
    connect().call("SET", "key", "v", "EX", "300");
    stop();
    millis.addAndGet(-3_600_000);
    start();

    assertThat(Long.parseLong(connect().call("TTL", "key").substring(1).strip()))
        .isBetween(200L, 300L);
  }

  @ParameterizedTest
  @ValueSource(longs = {0, 200_000})
  void aDelayedFlushStillHappens(long downtime) {
    saveOneKey(() -> connect().ask("flush_all 100\r\n"));
    millis.addAndGet(downtime);
    start();
    assertThat(connect().call("GET", "key").equals(NIL)).isEqualTo(downtime > 0);

    millis.addAndGet(100_000);
    assertThat(connect().call("GET", "key")).isEqualTo(NIL);
  }

  @Test
  void aSnapshotCountsOnceEvenIfABackupPutsTheFolderBack(@TempDir Path backup) throws IOException {
    saveOneKey(() -> {});
    copyFiles(folder, backup);
    start();
    assertThat(connect().call("GET", "key")).contains("value");
    kill();
    assertStartsEmpty();

    copyFiles(backup, folder);
    assertStartsEmpty();
  }

  private static void copyFiles(Path from, Path to) throws IOException {
    for (String name : List.of("snapshot", "snapshot.lock")) {
      Files.copy(
          from.resolve(name),
          to.resolve(name),
          StandardCopyOption.REPLACE_EXISTING,
          StandardCopyOption.COPY_ATTRIBUTES);
    }
  }

  @Test
  void nothingOfAFileWithAWrongOrMissingByteIsServed() throws IOException {
    saveOneKey(() -> {});
    byte[] whole = Files.readAllBytes(folder.resolve("snapshot"));
    Files.delete(folder.resolve("snapshot"));
    List<byte[]> faulty = new ArrayList<>(List.of(Arrays.copyOf(whole, whole.length + 1)));
    for (int at = 0; at < whole.length; at += 3) {
      faulty.add(Arrays.copyOf(whole, at));
      faulty.add(whole.clone());
      faulty.get(faulty.size() - 1)[at] ^= 1;
    }
    Store target = new Store(store, millis::get);
    Host host = new Host(target, "elsewhere", "run", 0, millis::get);
    restore(whole, host);
    assertThat(target.stats().items()).isOne();
    for (byte[] bytes : faulty) {
      restore(bytes, host);
      assertThat(target.stats().items()).isZero();
      assertThat(folder.resolve("snapshot.discarded-1")).hasBinaryContent(bytes);
      Files.delete(folder.resolve("snapshot.discarded-1"));
    }
  }

  /** As an accepted file, so that nothing but its content counts. */
  private void restore(byte[] file, Host host) throws IOException {
    Files.write(folder.resolve("snapshot.accepted"), file);
    try (WarmRestart restart = new WarmRestart(settings().restart(), host)) {
      restart.restore();
    }
  }

  @Test
  void anotherNodesSnapshotIsSetAsideAndTheOperatorMayAcceptIt() throws IOException {
    saveOneKey(() -> {});
    port = Ports.free();
    assertStartsEmpty();

    Files.move(folder.resolve("snapshot.discarded-1"), folder.resolve("snapshot.accepted"));
    start();
    assertThat(connect().call("GET", "key")).contains("value");
    kill();
    assertStartsEmpty();
  }

  @Test
  void anOldSnapshotOfACacheIsDeleted() {
    saveOneKey(() -> mark("cache"));
    millis.addAndGet(601_000);
    assertStartsEmpty();
    assertThat(folder.toFile().list()).containsExactly("snapshot.lock");
  }

  @Test
  void aNodeThatCannotListenOrLockLeavesTheSnapshot() throws IOException {
    saveOneKey(() -> {});
    try (ServerSocket taken = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      assertThatThrownBy(this::start).isInstanceOf(ListenException.class);
    }
    start();
    assertThatThrownBy(() -> Node.start(settings(), loops))
        .hasMessageContaining("another node is using it");
    assertThat(connect().call("GET", "key")).contains("value");
  }

  @Test
  void anUnfitFolderShowsAtTheStartAndAFailedSaveIsReported() throws IOException {
    Path real = folder;
    folder = Files.createFile(real.resolve("file")).resolve("below");
    assertThatThrownBy(this::start)
        .isInstanceOf(SnapshotException.class)
        .hasMessageContaining("give a folder");

    folder = real;
    start();
    Files.createDirectory(folder.resolve("snapshot.partial"));
    assertThat(node.stop()).isFalse();
    assertThat(folder.resolve("snapshot")).doesNotExist();
  }

  @Test
  void lessMemoryKeepsWhatWasInUse() {
    start();
    fill();
    String hot =
        IntStream.range(0, 50)
            .mapToObj(i -> " key:" + i)
            .collect(Collectors.joining("", "get", "\r\n"));
    String values = connect().ask(hot);
    mark("cache");
    stop();
    store = store(4, 1);
    start();

    assertThat(connect().ask(hot)).isEqualTo(values).contains("key:49");
    assertThat(connect().call("GET", "key:60")).isEqualTo(NIL);
  }

  @Test
  void aStoresNodeRefusesToStartWithTooLittleMemory() {
    start();
    fill();
    mark("store");
    stop();
    store = store(4, 1);
    assertThatThrownBy(this::start).hasMessageContaining("earlier memory (16 MiB)");

    store = store(16, 1);
    start();
    assertThat(connect().call("DBSIZE")).isEqualTo(":801\r\n");
  }

  @Test
  void aStoresSnapshotIsKeptIfOtherThreadsLeaveItLessRoom() {
    store = store(64, 1);
    start();
    Wire client = connect();
    String value = "v".repeat(500_000);
    IntStream.range(0, 140).forEach(i -> client.call("SET", "key:" + i, value));
    mark("store");
    stop();
    store = store(64, 2);
    start();

    assertThat(connect().ask("stats\r\n")).doesNotContain("STAT evictions 0\r");
    assertThat(folder.resolve("snapshot.discarded-1")).exists();
  }

  private void fill() {
    Wire client = connect();
    String value = "v".repeat(10_000);
    IntStream.range(0, 800).forEach(i -> client.call("SET", "key:" + i, value));
  }

  private void mark(String data) {
    connect().call("SET", MarkerKey.NAME, "id run\nringway-ring 1\ncluster c " + data + " 3000\n");
  }

  private void saveOneKey(Runnable then) {
    start();
    connect().call("SET", "key", "value");
    then.run();
    stop();
  }

  private void assertStartsEmpty() {
    start();
    assertThat(connect().call("DBSIZE")).isEqualTo(":0\r\n");
    kill();
  }

  private static StoreSettings store(int mebibytes, int threads) {
    return new StoreSettings((long) mebibytes * MIB, MIB, Eviction.SCAN_RESISTANT, threads);
  }

  private NodeSettings settings() {
    return new NodeSettings(store, ListenSettings.on(Address.loopback(port)), null)
        .withRestart(new RestartSettings(folder, Duration.ofMinutes(1), Duration.ofMinutes(10)));
  }

  private void start() {
    node = Node.start(settings(), loops, millis::get);
  }

  private Wire connect() {
    clients.add(Wire.to(port));
    return clients.get(clients.size() - 1);
  }

  private void stop() {
    clients.forEach(Wire::close);
    assertThat(node.stop()).isTrue();
  }

  private void kill() {
    clients.forEach(Wire::close);
    if (node != null) {
      node.close();
    }
  }
}
