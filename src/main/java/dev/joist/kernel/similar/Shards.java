package dev.joist.kernel.similar;

import org.apache.commons.io.function.IOFunction;

/**
 * The right's index, in as many shards as it takes for each to fit in memory.
 *
 * @param count how many there are
 * @param loader gives each. Only one is in use at a time.
 */
public record Shards(int count, IOFunction<Integer, Shard> loader) {}
