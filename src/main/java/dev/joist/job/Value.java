package dev.joist.job;

import java.util.function.Consumer;

/**
 * An immutable value whose {@code withX} methods change a fresh copy. Unlike a record it has no
 * public constructor, so a new option breaks no caller.
 */
abstract class Value<T extends Value<T>> implements Cloneable {
  @SuppressWarnings("unchecked") // T is always the subclass itself.
  final T changed(Consumer<T> change) {
    try {
      T copy = (T) super.clone();
      change.accept(copy);
      return copy;
    } catch (CloneNotSupportedException impossible) {
      throw new AssertionError(impossible);
    }
  }
}
