package dev.ringway.node.restart;

import dev.ringway.store.Store;
import java.util.function.LongSupplier;

/**
 * The run of a node that saves or restores.
 *
 * @param address as configured
 * @param tokenSalt what the run adds to an item's version to make its CAS token
 * @param wallClock in Unix milliseconds
 */
public record Host(
    Store store, String address, String run, long tokenSalt, LongSupplier wallClock) {}
