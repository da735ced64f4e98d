package dev.joist.format.delimited.header;

import dev.joist.format.delimited.scan.Dialect;
import dev.joist.format.delimited.scan.TextPosition;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the top of a file says about the rest.
 *
 * @param dialect how its values are separated
 * @param names its columns
 * @param data where its first row begins
 * @param titles the rows above its header that were skipped
 * @param blank the blank rows above its header
 * @param header its header, if it has one
 */
public record FileLayout(
    Dialect dialect,
    List<String> names,
    TextPosition data,
    int titles,
    int blank,
    @Nullable Header header)
    implements Serializable {

  FileLayout withDialect(Dialect other) {
    return new FileLayout(other, names, data, titles, blank, header);
  }
}
