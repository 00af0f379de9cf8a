package dev.ringway.replicated;

import static org.awaitility.Awaitility.await;

import dev.ringway.client.codec.Codecs;
import dev.ringway.testkit.Ports;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;
import org.jgroups.JChannel;
import org.jgroups.protocols.DISCARD;
import org.jgroups.protocols.TCP;
import org.jgroups.stack.ProtocolStack;
import org.jgroups.util.Util;

/** Real members on loopback, with a clock that tests can move and a network that they can cut. */
final class Cluster implements AutoCloseable {
  static final String SECRET = "a secret that serves only these tests";
  static final Duration LIFE = Duration.ofHours(1);

  private final List<String> addresses =
      Stream.generate(() -> "127.0.0.1:" + Ports.free()).limit(4).toList();
  private final List<ReplicatedMember> members = new CopyOnWriteArrayList<>();
  private final AtomicLong skippedMillis = new AtomicLong();
  private final UnaryOperator<MemberBuilder> settings;

  private Cluster(int size, UnaryOperator<MemberBuilder> settings) {
    this.settings = settings;
    for (int started = 0; started < size; started++) {
      add();
    }
    awaitTogether(members);
  }

  /** No member is excluded for being slow, however busy the machine is. */
  static Cluster steady(int size) {
    return steady(size, builder -> builder);
  }

  static Cluster steady(int size, UnaryOperator<MemberBuilder> settings) {
    return new Cluster(size, settings);
  }

  static Cluster quickToExclude(int size) {
    return new Cluster(size, builder -> builder.failureTimeout(Duration.ofSeconds(2)));
  }

  static ConditionFactory eventually() {
    return await()
        .pollInSameThread()
        .dontCatchUncaughtExceptions()
        .pollInterval(Duration.ofMillis(20))
        .atMost(Duration.ofMinutes(2));
  }

  static ReplicatedCache<String> cacheOf(ReplicatedMember member) {
    return member.cache("test", Codecs.text(), LIFE);
  }

  static void awaitTogether(List<ReplicatedMember> side) {
    eventually()
        .until(() -> side.stream().allMatch(member -> member.members().size() == side.size()));
  }

  /** Returns the settings of the next member. */
  MemberBuilder builder() {
    return settings.apply(
        ReplicatedMember.builder()
            .listen(address(members.size()))
            .members(addresses.toArray(String[]::new))
            .secret(SECRET)
            .timeout(Duration.ofMinutes(2))
            .failureTimeout(Duration.ofMinutes(2))
            .clock(() -> Instant.now().plusMillis(skippedMillis.get())));
  }

  ReplicatedMember add() {
    ReplicatedMember member = builder().join();
    members.add(member);
    return member;
  }

  String address(int index) {
    return addresses.get(index);
  }

  List<ReplicatedMember> members() {
    return members;
  }

  ReplicatedMember member(int index) {
    return members.get(index);
  }

  ReplicatedCache<String> cache(int index) {
    return cacheOf(member(index));
  }

  /** Returns what each member reads. */
  List<String> read(String key) {
    return members.stream().map(member -> cacheOf(member).getIfPresent(key)).toList();
  }

  void skip(Duration time) {
    skippedMillis.addAndGet(time.toMillis());
  }

  /** Drops all traffic to and from the member, heartbeats included, and does not wait. */
  void silence(ReplicatedMember member) throws Exception {
    channelOf(member)
        .getProtocolStack()
        .insertProtocol(
            new DISCARD().discardAll(true).setAddress(channelOf(member).getAddress()),
            ProtocolStack.Position.ABOVE,
            TCP.class);
  }

  /** Cuts the member off, and waits until both sides have noticed. */
  void isolate(ReplicatedMember member) throws Exception {
    silence(member);
    List<ReplicatedMember> rest = new ArrayList<>(members);
    rest.remove(member);
    awaitTogether(List.of(member));
    awaitTogether(rest);
  }

  void heal() {
    members.forEach(member -> channelOf(member).getProtocolStack().removeProtocol(DISCARD.class));
    awaitTogether(members);
  }

  /** Ends the member without a word to the others. */
  void kill(ReplicatedMember member) throws Exception {
    members.remove(member);
    Util.shutdown(channelOf(member), /* graceful_close= */ false);
    member.close();
  }

  @Override
  public void close() {
    for (int index = members.size() - 1; index >= 0; index--) {
      members.get(index).close();
    }
  }

  private static JChannel channelOf(ReplicatedMember member) {
    return member.group().channel();
  }
}
