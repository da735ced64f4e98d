package dev.joist.physical;

import java.io.Serializable;

/**
 * How each task reduces its right rows by key before it sends them on.
 *
 * @param expectedKeys about how many keys the right may have
 */
public record Combining(long expectedKeys) implements Serializable {}
