/**
 * Sets the session filter up in a Spring Boot application that has Ringway's starter, from the
 * properties under {@code ringway.session}.
 */
@NullMarked
package dev.ringway.session.boot;

import org.jspecify.annotations.NullMarked;
