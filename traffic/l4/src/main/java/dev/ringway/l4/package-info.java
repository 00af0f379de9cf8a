/**
 * Balancing in the kernel. This package writes nftables rules, and never sees a client's packet.
 *
 * <p>A {@link dev.ringway.l4.Service} is a virtual address with its backends, and has one {@code
 * Table}. The {@link dev.ringway.l4.L4Balancer} hears of each change of health. For each service a
 * {@code Keeper} then makes a {@code Plan}, which {@code NatRules} or {@code DirectRules} turn into
 * one transaction, with the shares that {@code Slots} deals out. What a restart needs to know is in
 * the table itself, including its {@code Owner}.
 *
 * <p>Direct routing also needs the MAC addresses that {@code Neighbours} learns, and a {@link
 * dev.ringway.l4.BackendSetup} on each backend. The kernel is reached only through a {@code
 * Machine}.
 */
@NullMarked
package dev.ringway.l4;

import org.jspecify.annotations.NullMarked;
