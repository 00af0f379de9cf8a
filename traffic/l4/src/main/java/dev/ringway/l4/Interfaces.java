package dev.ringway.l4;

import dev.ringway.check.Target;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** This machine's network interfaces and routes. */
final class Interfaces {
  private static final Pattern DEVICE = Pattern.compile(" dev (\\S+)");
  private static final Pattern ETHERNET = Pattern.compile("link/ether ([0-9a-f:]{17}) ");

  private Interfaces() {}

  /** Returns the one interface on which all backends are neighbours. */
  static String toBackends(Service service, Machine machine) {
    SortedSet<String> devices = new TreeSet<>();
    service.targets().forEach(backend -> devices.add(toBackend(backend, service.vip(), machine)));
    if (devices.size() > 1) {
      throw new KernelException(
          "the backends of %s are behind %s; direct routing needs them on one network, so use NAT"
              .formatted(service.vip(), String.join(" and ", devices)));
    }
    return Service.checkedDevice(devices.first());
  }

  private static String toBackend(Target backend, Target vip, Machine machine) {
    Machine.Result lookup = machine.attempt("ip", "route", "get", backend.host());
    String route = lookup.output();
    Matcher device = DEVICE.matcher(route);
    if (route.startsWith("local ")) {
      throw new KernelException(
          "the backend %s is this machine; direct routing needs another, so use NAT"
              .formatted(backend.host()));
    } else if (!lookup.succeeded() || route.contains(" via ") || !device.find()) {
      throw new KernelException(
          "the backend %s is not on a network of this machine, as direct routing needs; use NAT"
              .formatted(backend.host()));
    } else if (route.contains(" src " + vip.host() + " ")) {
      // The backend has that address too, and would never answer.
      throw new KernelException(
          ("this machine would check %s from the virtual address; give %s an address of its own,"
                  + " and add the virtual one as %s")
              .formatted(backend.host(), device.group(1), asSecondary(vip)));
    }
    return device.group(1);
  }

  /** The form of an address that the kernel does not pick as the source of its own packets. */
  static String asSecondary(Target vip) {
    return vip.host() + (Family.of(vip) == Family.IPV4 ? "/32" : "/128 preferred_lft 0");
  }

  static String macOf(String device, Machine machine) {
    Matcher mac = ETHERNET.matcher(describe(device, machine));
    if (!mac.find()) {
      throw new KernelException(
          "%s is not an Ethernet interface, as direct routing needs; use NAT".formatted(device));
    }
    return mac.group(1);
  }

  /** Fails if there is no such interface. */
  static String describe(String device, Machine machine) {
    Machine.Result link = machine.attempt("ip", "link", "show", "dev", device);
    if (!link.succeeded()) {
      throw new KernelException(
          "there is no interface '%s'; see 'ip link' for this machine's".formatted(device));
    }
    return link.output();
  }

  static boolean isLocal(Target target, Machine machine) {
    return machine.attempt("ip", "route", "get", target.host()).output().startsWith("local ");
  }
}
