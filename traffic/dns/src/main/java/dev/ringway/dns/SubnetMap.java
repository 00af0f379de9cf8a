package dev.ringway.dns;

import dev.ringway.transport.Network;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds the narrowest network that holds an address. It is a binary tree whose leaves do not
 * overlap, as the scopes of RFC 7871 must not.
 */
final class SubnetMap<T> {
  private sealed interface Node<T> {}

  private record Fork<T>(Node<T> zero, Node<T> one) implements Node<T> {}

  /** Every address that shares the first {@code bits} with the one asked for has this value. */
  record Match<T>(T value, int bits) implements Node<T> {}

  private record Entry<T>(Ip prefix, int bits, T value) {}

  private final Node<T> v4;
  private final Node<T> v6;

  SubnetMap(Map<Network, T> networks, T otherwise) {
    List<Entry<T>> entries = new ArrayList<>();
    networks.forEach(
        (network, value) ->
            entries.add(new Entry<>(Ip.of(network.address()), network.bits(), value)));
    v4 = tree(entries.stream().filter(entry -> !entry.prefix.isV6()).toList(), 0, otherwise);
    v6 = tree(entries.stream().filter(entry -> entry.prefix.isV6()).toList(), 0, otherwise);
  }

  /** Throws, with the cause and the fix, if two of them are the same range. */
  static void checkDistinct(Collection<Network> networks) {
    Map<String, Network> byPrefix = new HashMap<>();
    for (Network network : networks) {
      Ip ip = Ip.of(network.address());
      StringBuilder prefix = new StringBuilder(ip.isV6() ? "6" : "4");
      for (int i = 0; i < network.bits(); i++) {
        prefix.append(ip.bit(i) ? '1' : '0');
      }
      Network same = byPrefix.put(prefix.toString(), network);
      if (same != null) {
        throw new IllegalArgumentException(
            "%s and %s are the same network; remove one".formatted(same, network));
      }
    }
  }

  private static <T> Node<T> tree(List<Entry<T>> within, int depth, T inherited) {
    T value = inherited;
    List<Entry<T>> zeros = new ArrayList<>();
    List<Entry<T>> ones = new ArrayList<>();
    for (Entry<T> entry : within) {
      if (entry.bits == depth) {
        value = entry.value;
      } else {
        (entry.prefix.bit(depth) ? ones : zeros).add(entry);
      }
    }
    if (zeros.isEmpty() && ones.isEmpty()) {
      return new Match<>(value, depth);
    }
    Node<T> zero = tree(zeros, depth + 1, value);
    Node<T> one = tree(ones, depth + 1, value);
    return zero instanceof Match<T> match && match.equals(one)
        ? new Match<>(match.value, depth)
        : new Fork<>(zero, one);
  }

  Match<T> find(Ip address) {
    Node<T> node = address.isV6() ? v6 : v4;
    for (int depth = 0; node instanceof Fork<T> fork; depth++) {
      node = address.bit(depth) ? fork.one : fork.zero;
    }
    return (Match<T>) node;
  }
}
