package dev.ringway.session.attribute;

import java.io.Serializable;

/**
 * Stands in a stream for one of the {@link SharedObjects}. Stored sessions name this class, so it
 * must keep its name and package.
 */
record SharedName(String name) implements Serializable {}
