package dev.ringway.replicated;

/**
 * Names one write. A writer has one write under way at a time, and numbers its writes from 1.
 *
 * @param writer random, so that no two in any cluster are the same
 */
record WriteId(long writer, long number) {}
