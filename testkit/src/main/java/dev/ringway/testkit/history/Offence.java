package dev.ringway.testkit.history;

import java.util.List;

/** A violation, with what is remembered of its key's history. */
public record Offence(Violation violation, List<Operation> history) {}
