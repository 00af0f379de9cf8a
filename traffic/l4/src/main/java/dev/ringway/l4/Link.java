package dev.ringway.l4;

import java.net.InetAddress;
import java.util.Map;

/**
 * The Ethernet network that a direct service shares with its backends.
 *
 * @param device this machine's interface on it
 * @param macs of the backends whose MAC address is known
 */
record Link(String device, String ownMac, Map<InetAddress, String> macs) {}
