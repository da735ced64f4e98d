package dev.joist.source.spi;

import dev.joist.job.Input;
import dev.joist.table.ReadOptions;
import java.io.IOException;

/** Opens an input whose paths are not listed as files, such as a database. */
public interface SourceOpener {
  /** Opens it as the job's input of this number. */
  Source open(ReadOptions options, int number) throws IOException;

  /** Returns the tables that the input can choose among. */
  default Contents contents(Input input, int number) throws IOException {
    return Contents.NONE;
  }
}
