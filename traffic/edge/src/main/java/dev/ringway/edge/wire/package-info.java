/** What connections to clients and to backends share: reading, writing and noticing silence. */
@NullMarked
package dev.ringway.edge.wire;

import org.jspecify.annotations.NullMarked;
