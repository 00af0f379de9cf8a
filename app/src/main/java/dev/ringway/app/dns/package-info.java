/** The DNS server as a part of a process, and the flags that describe one name for it. */
@NullMarked
package dev.ringway.app.dns;

import org.jspecify.annotations.NullMarked;
