/**
 * The node, router and client suites. For each {@code Scenario}, a {@code Lineup} names the
 * entrants, a {@code Stage} starts and loads their servers, and a {@code Race} measures them in
 * turn with a {@code Driver}. A {@code DialectRace} holds one more way of speaking to the text
 * protocol's speed.
 */
@NullMarked
package dev.ringway.benchmarks.speed;

import org.jspecify.annotations.NullMarked;
