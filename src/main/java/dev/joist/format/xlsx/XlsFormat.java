package dev.joist.format.xlsx;

import dev.joist.job.Input;
import dev.joist.table.FileHead;
import dev.joist.table.ReadOnlyFormat;
import dev.joist.table.ReadOptions;
import dev.joist.table.TableOpener;
import dev.joist.table.Trait;
import java.io.IOException;
import java.util.List;
import java.util.Set;

/** The workbooks of Excel 97 to 2003. */
public final class XlsFormat implements ReadOnlyFormat {
  @Override
  public TableOpener newOpener(ReadOptions options) {
    return new WorkbookOpener(WorkbookKind.XLS, options);
  }

  @Override
  public Set<Trait> traits(Input options) {
    return new XlsxFormat().traits(options);
  }

  /** Returns the names of a workbook's sheets. */
  public static List<String> sheets(FileHead file) throws IOException {
    return WorkbookKind.XLS.sheetNames(file);
  }
}
