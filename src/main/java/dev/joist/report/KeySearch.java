package dev.joist.report;

import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.annotations.Internal;

/**
 * How two inputs link up.
 *
 * @param inputs each by its name, the left first. Its rejected rows were passed over.
 * @param suggestions the best first, or none if nothing links them
 * @param started when the search began
 */
public record KeySearch(
    Map<String, InputReport> inputs, List<Suggestion> suggestions, Instant started) {
  @Internal
  public KeySearch {
    inputs = Collections.unmodifiableMap(new LinkedHashMap<>(inputs));
    suggestions = List.copyOf(suggestions);
  }

  /**
   * Returns it for a terminal. It ends in a command, to which it adds the options of the best key.
   */
  public String toText(String joinCommand) {
    return DiscoveryText.of(this, joinCommand);
  }

  /** Returns it as JSON. */
  public String toJson() {
    return JsonReport.render(this);
  }
}
