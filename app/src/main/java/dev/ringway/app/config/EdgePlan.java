package dev.ringway.app.config;

import dev.ringway.edge.EdgeSettings;
import java.util.function.Supplier;

/**
 * The edge that a process is to run.
 *
 * @param reader reads its files again, for a reload
 */
public record EdgePlan(EdgeSettings settings, Supplier<EdgeSettings> reader) {}
