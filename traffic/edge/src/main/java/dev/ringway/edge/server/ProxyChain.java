package dev.ringway.edge.server;

import dev.ringway.edge.http.Caller;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.function.Predicate;

/** Reads what a trusted proxy says of the client behind it. */
final class ProxyChain {
  private ProxyChain() {}

  static boolean wasSecure(HttpHeaders headers, boolean ifUnsaid) {
    List<String> schemes = valuesOf(headers, "x-forwarded-proto");
    return schemes.isEmpty() ? ifUnsaid : schemes.get(schemes.size() - 1).equalsIgnoreCase("https");
  }

  /** The last address that is not trusted. Whatever stands before it is that client's own word. */
  static Caller caller(HttpHeaders headers, Caller peer, Predicate<InetSocketAddress> trusts) {
    List<String> chain = valuesOf(headers, "x-forwarded-for");
    String client = peer.address();
    for (int i = chain.size() - 1; i >= 0; i--) {
      InetAddress address = NetUtil.createInetAddressFromIpAddressString(chain.get(i));
      if (address == null) {
        break;
      }
      client = NetUtil.toAddressString(address);
      if (!trusts.test(new InetSocketAddress(address, 0))) {
        break;
      }
    }
    return new Caller(peer.address(), true, client);
  }

  private static List<String> valuesOf(HttpHeaders headers, String name) {
    return headers.getAll(name).stream()
        .flatMap(list -> List.of(list.split(",", -1)).stream())
        .map(String::strip)
        .toList();
  }
}
