package dev.joist.report;

import dev.joist.job.Normalization;
import dev.joist.job.Side;
import dev.joist.words.Phrases;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.beam.sdk.annotations.Internal;

/**
 * A key by which two inputs may link up.
 *
 * @param leftOn its left columns
 * @param rightOn its right columns
 * @param normalize the differences that matching must overlook
 * @param matched the left rows that match on it
 * @param rightMatched the right rows that do
 * @param exact false if those two counts are estimates
 * @param unique the sides on which no two rows seem to have one key
 * @param doubtful whether unrelated inputs could well overlap like this, as small numbers do
 */
public record Suggestion(
    List<String> leftOn,
    List<String> rightOn,
    List<Normalization> normalize,
    long matched,
    long rightMatched,
    boolean exact,
    Set<Side> unique,
    boolean doubtful) {
  @Internal
  public Suggestion {
    leftOn = List.copyOf(leftOn);
    rightOn = List.copyOf(rightOn);
    normalize = List.copyOf(normalize);
    unique = Set.copyOf(unique);
  }

  /** Returns the key as {@code --on} takes it, such as {@code year,customer=id}. */
  public String on() {
    return IntStream.range(0, leftOn.size())
        .mapToObj(
            part ->
                leftOn.get(part)
                    + (leftOn.get(part).equals(rightOn.get(part)) ? "" : "=" + rightOn.get(part)))
        .collect(Collectors.joining(","));
  }

  /** Returns the command's options for it, as a shell takes them. */
  public String options() {
    boolean isPlain =
        Stream.concat(leftOn.stream(), rightOn.stream())
            .noneMatch(name -> name.matches("(?s)|-.*|.*[,=].*"));
    String key =
        isPlain
            ? "--on " + Phrases.forShell(on())
            : IntStream.range(0, leftOn.size())
                .mapToObj(
                    part ->
                        Phrases.forShell("--left-on=" + leftOn.get(part))
                            + " "
                            + Phrases.forShell("--right-on=" + rightOn.get(part)))
                .collect(Collectors.joining(" "));
    return normalize.isEmpty()
        ? key
        : key
            + " --normalize "
            + normalize.stream().map(Phrases::word).collect(Collectors.joining(","));
  }
}
