package dev.joist.logical;

import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.key.RowLayout;
import java.util.List;

/**
 * What one side's rows must carry to be matched, whatever is written of them.
 *
 * @param key how the key is made
 * @param compared the values that are compared besides the key
 * @param checked the values that can make a row or a pair bad, such as dates and currencies
 */
public record MatchedValues(
    KeyRule key, List<RowLayout.Cell> compared, List<RowLayout.Cell> checked) {}
