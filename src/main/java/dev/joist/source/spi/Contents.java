package dev.joist.source.spi;

import java.util.List;

/**
 * The tables among which an input can choose.
 *
 * @param kind what one is called, which is also the option that chooses it: sheet, table or member
 */
public record Contents(String kind, List<String> names) {
  public static final Contents NONE = new Contents("table", List.of());
}
