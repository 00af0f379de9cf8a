/**
 * Real servers and a plain client, for tests and benchmarks.
 *
 * <p>{@link dev.ringway.testkit.RealServer} runs memcached, Redis, Valkey or twemproxy, and {@link
 * dev.ringway.testkit.Launcher} runs Ringway itself. {@link dev.ringway.testkit.Wire} talks to any
 * of them byte for byte. A test whose {@link dev.ringway.testkit.Programs program} or {@link
 * dev.ringway.testkit.SharedData data} is missing is skipped, unless {@code CI=true} makes it fail.
 *
 * <p>{@link dev.ringway.testkit.FaultProxy} holds traffic back, and {@link
 * dev.ringway.testkit.history} checks what concurrent clients saw. A {@link
 * dev.ringway.testkit.Network} has several hosts, for tests of what crosses one.
 */
@NullMarked
package dev.ringway.testkit;

import org.jspecify.annotations.NullMarked;
