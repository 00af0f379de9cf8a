package dev.ringway.replicated;

import dev.ringway.replicated.Message.Write;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.jgroups.Address;
import org.jgroups.View;
import org.jgroups.ViewId;
import org.jgroups.util.UUID;

/**
 * Replicas on one thread. A seed decides in which order views and messages arrive, and messages
 * pass through the wire format. Between two members they keep their order, or are lost from some
 * point on when the two are parted.
 */
final class Simulation {
  final Random random;

  private final Map<Address, Member> members = new LinkedHashMap<>();
  private final Map<Link, Queue<Runnable>> links = new LinkedHashMap<>();
  private long views;
  private long millis = 1;

  /** Views come from nobody. */
  private record Link(Member from, Member to) {}

  final class Member {
    final Address id = new UUID(random.nextLong(), random.nextLong());
    final Table table = new Table();
    final Replica replica;
    List<Member> side = List.of();

    Member(String address) {
      Self self = new Self(id, address, Long.MAX_VALUE, () -> Instant.ofEpochMilli(millis), table);
      replica =
          new Replica(self, view -> (to, message) -> to.forEach(one -> send(one, view, message)));
    }

    CompletableFuture<Outcome> write(Change change) {
      return write(new WriteId(random.nextLong(), 1), change);
    }

    CompletableFuture<Outcome> write(WriteId id, Change change) {
      return replica.submit(new Write(id, change));
    }

    private void send(Address recipient, ViewId view, Message message) {
      Member to = members.get(recipient);
      byte[] bytes = Wire.encode(view, message);
      if (side.contains(to)) {
        enqueue(
            new Link(this, to),
            () -> {
              Wire.Envelope envelope = Wire.decode(bytes, 0, bytes.length);
              to.replica.receive(id, envelope.view(), List.of(envelope.message()));
            });
      }
    }
  }

  Simulation(long seed) {
    random = new Random(seed);
  }

  Member newMember() {
    Member member = new Member("member" + members.size());
    members.put(member.id, member);
    return member;
  }

  /** Gives these members a view of their own, with the first as its coordinator. */
  void group(List<Member> side) {
    List<Member> fixed = List.copyOf(side);
    View view = new View(fixed.get(0).id, ++views, fixed.stream().map(each -> each.id).toList());
    links
        .keySet()
        .removeIf(
            link ->
                link.from() != null && fixed.contains(link.from()) != fixed.contains(link.to()));
    for (Member member : fixed) {
      member.side = fixed;
      enqueue(new Link(null, member), () -> member.replica.enter(view));
    }
  }

  void crash(Member member) {
    member.side = List.of();
    links.keySet().removeIf(link -> link.to() == member);
  }

  /** Delivers up to this many events. */
  void run(int events) {
    for (int done = 0; done < events && !links.isEmpty(); done++) {
      Link link = pick(new ArrayList<>(links.keySet()));
      Runnable event = links.get(link).remove();
      links.values().removeIf(Queue::isEmpty);
      millis++;
      event.run();
    }
  }

  void settle() {
    run(Integer.MAX_VALUE);
  }

  void skip(long time) {
    millis += time;
  }

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private void enqueue(Link link, Runnable event) {
    links.computeIfAbsent(link, absent -> new ArrayDeque<>()).add(event);
  }
}
