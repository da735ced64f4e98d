package dev.joist.format.delimited;

import static java.util.Objects.requireNonNullElse;

import dev.joist.format.delimited.header.CommentOrHeader;
import dev.joist.format.delimited.header.DelimiterFinder;
import dev.joist.format.delimited.header.FileLayout;
import dev.joist.format.delimited.header.FirstRows;
import dev.joist.format.delimited.header.HeaderFinder;
import dev.joist.format.delimited.scan.UnreadableTextException;
import dev.joist.job.BadDataException;
import dev.joist.job.Input;
import dev.joist.job.InvalidJobException;
import dev.joist.table.FileHead;
import dev.joist.table.ReadOptions;
import dev.joist.table.TableFile;
import dev.joist.table.TableOpener;
import dev.joist.table.file.TextFile;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Opens the delimited files of one input: finds the header, the delimiter and the size of each. */
final class DelimitedOpener implements TableOpener {
  private final ReadOptions options;
  private final Input input;
  private final SizeEstimator estimator;
  private final Map<Object, Object> sharedValues = new ConcurrentHashMap<>();

  /** The first file with rows, whose delimiter and width hold for files that have no header. */
  private volatile @Nullable DelimitedFile first;

  DelimitedOpener(ReadOptions options) {
    this.options = options;
    input = options.input();
    estimator = new SizeEstimator(options);
    String delimiter = requireNonNullElse(input.delimiter(), ",;|").replace(Input.WHITESPACE, "");
    Character quote = input.quote();
    if (quote != null && delimiter.indexOf(quote) >= 0) {
      throw new InvalidJobException(
          "The quote of input "
              + input.name()
              + " could also be part of its delimiter. Change --delimiter or --quote.");
    }
  }

  @Override
  public TableFile open(FileHead head, List<Input> readers) throws IOException {
    try {
      TextFile text = TextFile.of(head, input.encoding());
      FirstRows rows =
          new FirstRows(text, () -> text.open(head, read -> {}), input, options.maxRecordBytes());
      if (rows.isEmpty()) {
        return new TableFile.Empty(rows.blankLines(), rows.omitted(null));
      }
      FileLayout layout;
      try {
        layout = shared(rows.withRowEnd(layout(rows, text.name())));
      } catch (InvalidJobException notFound) {
        throw new InvalidJobException(notFound.getMessage() + rows.hint());
      }
      new CommentOrHeader(rows, options.keys()).refuseDoubt(layout);
      DelimitedFile file =
          new DelimitedFile(
              text,
              layout,
              shared(RecordRules.of(options, readers, layout.dialect())),
              estimator.estimate(text, head),
              rows.omitted(layout));
      if (first == null) {
        first = file;
      }
      return file;
    } catch (UnreadableTextException unreadable) {
      throw new BadDataException(unreadable.describe(head.name()));
    }
  }

  private FileLayout layout(FirstRows rows, String name) throws IOException {
    DelimitedFile model = first;
    if (!input.header()) {
      FileLayout layout =
          new DelimiterFinder(rows, options.keys()).find(model == null ? null : model.layout());
      if (layout.names().isEmpty()) {
        throw new BadDataException(
            name
                + " has no row with the number of fields that --field-count asks for. Change that,"
                + " or name the columns with --columns.");
      }
      return layout;
    }
    try {
      return new HeaderFinder(rows, options.keys()).find();
    } catch (InvalidJobException noKeys) {
      if (model == null) {
        throw noKeys;
      }
      throw new BadDataException(
          name + " does not fit " + model.text().name() + ". " + noKeys.getMessage());
    }
  }

  /**
   * Interns a value. Thousands of part files usually agree, and then share one copy. A single file
   * is spared that, since the first hash of a record takes Java milliseconds.
   */
  @SuppressWarnings("unchecked") // The value is equal to the key.
  private <T> T shared(T value) {
    return first == null ? value : (T) sharedValues.computeIfAbsent(value, absent -> value);
  }
}
