package dev.joist.source;

import dev.joist.job.Job;
import dev.joist.resources.RunFolders;
import dev.joist.resources.Workers;
import dev.joist.source.files.FileSourceOpener;
import dev.joist.source.files.InputFiles;
import dev.joist.source.spi.Source;
import dev.joist.storage.LocationResolver;
import dev.joist.table.ReadOptions;
import java.io.IOException;
import java.util.List;

/** Finds the inputs of one job, and opens each as the kind of source that it is. */
public final class Sources {
  private final Job job;
  private final RunFolders folders;
  private final Workers workers;
  private final InputFiles files;

  /** Lists the inputs' files, and opens none. */
  public Sources(Job job, LocationResolver resolver, RunFolders folders, Workers workers)
      throws IOException {
    this.job = job;
    this.folders = folders;
    this.workers = workers;
    files = new InputFiles(job.inputs(), resolver, folders, workers);
  }

  /** Returns the files that the job reads, which it must not write to. */
  public InputFiles files() {
    return files;
  }

  /**
   * Opens the input of this number.
   *
   * @param matched the names of the columns that its join matches on
   * @param summed the names that joins add up on its side, which it need not have
   */
  public Source open(int number, List<String> matched, List<String> summed) throws IOException {
    long fileBytes =
        files.files(number).stream().mapToLong(file -> file.status().sizeBytes()).sum();
    ReadOptions options =
        new ReadOptions(
            job.inputs().get(number),
            matched,
            summed,
            job.maxRecordSize(),
            workers.rowEstimate(fileBytes),
            workers.smallInputBytes(),
            job.splitSize());
    return new FileSourceOpener(options, folders).open(files, number);
  }
}
