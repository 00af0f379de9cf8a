/**
 * The tests that every broker passes. A broker's test extends {@link
 * dev.ringway.messaging.contract.BrokerContract}, which gathers the groups of cases. They mostly
 * wait, so a module should turn on JUnit's parallel execution; all share one broker.
 */
@NullMarked
package dev.ringway.messaging.contract;

import org.jspecify.annotations.NullMarked;
