package dev.ringway.edge.proxy;

import dev.ringway.transport.Address;
import dev.ringway.transport.ClientTls;
import org.jspecify.annotations.Nullable;

/** How a server is reached. Connections to equal upstreams can stand in for each other. */
record Upstream(Address.Tcp address, @Nullable ClientTls tls) {}
