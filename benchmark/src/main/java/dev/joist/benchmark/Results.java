package dev.joist.benchmark;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.joist.benchmark.Sample.Status;
import dev.joist.benchmark.Tool.Role;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Every trial so far, kept as JSON lines so that a long benchmark can be run in pieces. */
final class Results {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final Path file;
  private final List<Entry> entries = new ArrayList<>();

  Results(Path file) throws IOException {
    this.file = file;
    if (Files.exists(file)) {
      for (String line : Files.readAllLines(file)) {
        entries.add(JSON.readValue(line, Entry.class));
      }
    }
  }

  void add(Entry entry) throws IOException {
    Files.writeString(file, JSON.writeValueAsString(entry) + "\n", CREATE, APPEND);
    entries.add(entry);
  }

  /** Each tool's newest sample. */
  List<Sample> newest(Dataset data) {
    return Stream.of(Tool.values())
        .flatMap(tool -> together(data, List.of(tool)).stream())
        .toList();
  }

  /**
   * A sample for each of the tools, from the newest invocation that ran them all, or else none. A
   * machine's speed drifts, so only these may be compared.
   */
  List<Sample> together(Dataset data, List<Tool> tools) {
    return entries.stream()
        .map(Entry::invocation)
        .distinct()
        .sorted(Comparator.reverseOrder())
        .map(
            invocation ->
                tools.stream().flatMap(tool -> sample(invocation, data, tool).stream()).toList())
        .filter(samples -> samples.size() == tools.size())
        .findFirst()
        .orElse(List.of());
  }

  private Optional<Sample> sample(String invocation, Dataset data, Tool tool) {
    List<Entry> runs =
        entries.stream()
            .filter(entry -> entry.invocation().equals(invocation))
            .filter(entry -> entry.series().equals(data.name()) && entry.tool() == tool)
            .toList();
    return runs.stream()
        .map(this::status)
        .max(Comparator.naturalOrder())
        .map(worst -> new Sample(runs, worst));
  }

  /**
   * Checks a result against the newest of each other peer on the same data, from any invocation.
   * Joist is never the witness, so that a broken build cannot discredit a peer.
   */
  Status status(Entry entry) {
    if (!entry.trial().finished()) {
      return entry.trial().seconds() > 0 ? Status.STOPPED : Status.FAILED;
    }
    if (entry.tool().role() == Role.FLOOR) {
      return Status.NO_RESULT;
    }
    if (entry.trial().checksum().isEmpty()) {
      return Status.GRADED;
    }
    List<String> witnesses =
        Stream.of(Tool.values())
            .filter(peer -> peer.role() == Role.PEER && peer != entry.tool())
            .flatMap(peer -> checksum(peer, entry.trial().dataset()).stream())
            .toList();
    if (witnesses.isEmpty()) {
      return Status.UNCHECKED;
    }
    return witnesses.stream().allMatch(entry.trial().checksum()::equals)
        ? Status.AGREES
        : Status.DIFFERS;
  }

  /** The checksum of the tool's newest result on the named data. */
  Optional<String> checksum(Tool tool, String dataset) {
    return entries.stream()
        .filter(entry -> entry.tool() == tool)
        .map(Entry::trial)
        .filter(trial -> trial.finished() && trial.dataset().equals(dataset))
        .map(Trial::checksum)
        .reduce((older, newer) -> newer);
  }
}
