/**
 * An authoritative DNS server that answers with the healthy members of backend groups.
 *
 * <p>{@link dev.ringway.dns.DnsServer} turns its {@link dev.ringway.dns.DnsSettings} into a {@code
 * Catalog} of names, whose fixed records dnsjava encodes once. Each change of a group's health
 * gives its {@code GroupAddresses} new tables of choices. A {@code Responder} then answers without
 * a lock or an allocation: it reads a {@code Query} in place, and copies a {@code Reply} together.
 *
 * <p>{@code TcpServer} runs on the shared event loops. UDP has threads of its own, each with a
 * {@code UdpSocket}: on Linux a {@code BatchSocket}, which calls the C library itself, since
 * neither the JDK nor Netty can choose the source address of a reply.
 */
@NullMarked
package dev.ringway.dns;

import org.jspecify.annotations.NullMarked;
