package dev.joist.table;

import static java.util.Objects.requireNonNullElse;

import dev.joist.job.Column;
import dev.joist.job.Input;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How the files of one input are to be read.
 *
 * @param input the user's options
 * @param keys the key columns, by which a header is found
 * @param summed the names that a join adds up on this input's side, which it need not have
 * @param mentioned the names in the job's expressions, which it need not have either
 * @param maxRecordBytes the limit of one record
 * @param rowEstimate how well rows must be counted
 * @param exactSizeBytes up to this total, the size of compressed data must be found exactly
 * @param splitBytes the size of a split that the user gave, if any
 */
public record ReadOptions(
    Input input,
    List<String> keys,
    List<String> summed,
    List<String> mentioned,
    int maxRecordBytes,
    RowEstimate rowEstimate,
    long exactSizeBytes,
    @Nullable Long splitBytes) {
  public ReadOptions withKeys(List<String> others) {
    return new ReadOptions(
        input, others, summed, mentioned, maxRecordBytes, rowEstimate, exactSizeBytes, splitBytes);
  }

  /**
   * Returns the names by which a job asks for an input's columns: its keys, those that it keeps,
   * and those in expressions.
   */
  public List<String> namesUsed() {
    List<String> names = new ArrayList<>(keys);
    requireNonNullElse(input.keep(), List.<Column>of()).forEach(column -> names.add(column.name()));
    names.addAll(mentioned);
    return names;
  }

  public boolean hasFilters() {
    return !input.where().isEmpty() || !input.filter().isEmpty();
  }

  /** Returns those of {@link #namesUsed} that could reach into a nested value. */
  public List<String> paths() {
    return namesUsed().stream().filter(name -> name.contains(".")).distinct().toList();
  }

  /** How the rows of a {@link SizeEstimate} are found. */
  public enum RowEstimate {
    SAMPLED,
    /** Worth a pass over the data. */
    COUNTED
  }
}
