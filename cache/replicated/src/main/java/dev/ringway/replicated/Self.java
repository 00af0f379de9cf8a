package dev.ringway.replicated;

import java.time.InstantSource;
import org.jgroups.Address;

/**
 * What a member keeps from view to view.
 *
 * @param id differs after a restart
 * @param address where it listens, as {@code host:port}
 */
record Self(Address id, String address, long maxBytes, InstantSource clock, Table table) {}
