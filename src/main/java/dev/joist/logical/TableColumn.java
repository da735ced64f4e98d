package dev.joist.logical;

import dev.joist.kernel.type.ColumnType;
import org.jspecify.annotations.Nullable;

/**
 * A column that a side offers.
 *
 * @param name its name
 * @param index its number in the input's files, or in the earlier result
 * @param input the one input that its values come from, or {@link ResultColumn#NONE}
 * @param type its type
 * @param extract the pattern that finds a key in it, if its input has one
 */
public record TableColumn(
    String name, int index, int input, ColumnType type, @Nullable String extract) {}
