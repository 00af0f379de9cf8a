package dev.ringway.replicated;

/** How a write has ended. Unless it is applied, nothing has changed. */
enum Outcome {
  /** Every member of the view has it. */
  APPLIED,
  /** The key has a value, and not the expected one. */
  CONFLICT,
  /** The key has no value to replace, touch or remove. */
  MISSING,
  /** There is no room. */
  FULL
}
