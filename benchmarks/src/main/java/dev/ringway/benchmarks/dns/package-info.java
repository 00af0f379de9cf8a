/** DNS servers that hold the same zone, and dnsperf to load them. */
@NullMarked
package dev.ringway.benchmarks.dns;

import org.jspecify.annotations.NullMarked;
