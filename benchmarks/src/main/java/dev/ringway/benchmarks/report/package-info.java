/**
 * Results. A {@link dev.ringway.benchmarks.report.Row} compares our figure with the peers', and a
 * {@link dev.ringway.benchmarks.report.Report} turns rows into a table and JSON.
 */
@NullMarked
package dev.ringway.benchmarks.report;

import org.jspecify.annotations.NullMarked;
