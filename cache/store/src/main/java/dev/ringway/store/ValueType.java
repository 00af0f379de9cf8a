package dev.ringway.store;

/** What an item's bytes stand for. The store keeps this with the item, and never looks inside. */
public enum ValueType {
  STRING,
  HASH
}
