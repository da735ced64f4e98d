package dev.joist.cli;

import static dev.joist.cli.Setting.PATH;
import static dev.joist.cli.Setting.flag;
import static dev.joist.cli.Setting.items;
import static dev.joist.cli.Setting.repeated;
import static dev.joist.cli.Setting.value;

import dev.joist.job.ExportDialect;
import dev.joist.job.Format;
import dev.joist.job.Input;
import dev.joist.job.Job;
import dev.joist.job.OtherPartitions;
import dev.joist.job.Output;
import dev.joist.kernel.key.Spaces;
import java.util.List;
import java.util.stream.Stream;

/** Every option but the {@link StepSettings}, by what it is an option of. */
final class Settings {
  static final List<Setting<Input>> INPUT =
      List.of(
          Setting.<Input>value(
                  Heading.FILES,
                  "format",
                  "NAME",
                  "csv, parquet, jsonl, xlsx, avro, orc or xls. Default: by the first bytes, or the name.",
                  (input, word) -> input.withFormat(Values.constant(Format.class, word)))
              .oneOf(Values.words(Format.values())),
          repeated(
              Heading.FILES,
              "sheet",
              "NAME",
              "Which sheets of a workbook, by name or glob. Repeatable.",
              Input::withSheets),
          value(
              Heading.FILES,
              "sheet-column",
              "NAME",
              "Add a column with each row's sheet.",
              Input::withSheetColumn),
          value(
              Heading.FILES,
              "records",
              "MEMBER",
              "The array in a JSON document that holds the rows, such as data.items, or . for the top.",
              Input::withRecords),
          value(
              Heading.FILES,
              "table",
              "NAME",
              "Which table of a database, or declared table of a workbook.",
              Input::withTable),
          value(
              Heading.FILES,
              "query",
              "SQL",
              "The rows of a database, in place of --table.",
              Input::withQuery),
          value(
              Heading.FILES,
              "snapshot",
              "N",
              "Which version of a Delta or Iceberg table: its number, or an instant.",
              Input::withSnapshot),
          value(
              Heading.FILES,
              "range",
              "CELLS",
              "Which cells of a sheet, such as A3:F20.",
              Input::withRange),
          value(
              Heading.FILES, "member", "GLOB", "Which files of a ZIP archive.", Input::withMember),
          flag(
              Heading.FILES,
              "partition-columns",
              "The name=value folders below the path are columns. Default: for Parquet, or if a key names one.",
              Input::withPartitionColumns),
          value(
              Heading.FILES,
              "file-column",
              "NAME",
              "Add a column with each row's file.",
              Input::withFileColumn),
          flag(
              Heading.FILES,
              "union-columns",
              "Files may differ in their columns. What one lacks is null.",
              Input::withUnionColumns),
          Setting.<Input>value(
                  Heading.DELIMITED,
                  "dialect",
                  "NAME",
                  "The database that wrote it: mysql, postgres, postgres-csv or hive.",
                  (input, word) -> input.withDialect(Values.constant(ExportDialect.class, word)))
              .oneOf(Values.words(ExportDialect.values())),
          value(
              Heading.DELIMITED,
              "delimiter",
              "TEXT",
              "Any text, or tab, space or whitespace. Default: found from the header.",
              Input::withDelimiter),
          value(
              Heading.DELIMITED,
              "quote",
              "CHAR",
              "The quote, or none. Default: \".",
              (input, text) -> input.withQuote(Values.character(text))),
          value(
              Heading.DELIMITED,
              "escape",
              "CHAR",
              "Escapes the next character inside quotes, or a delimiter with --quote none.",
              (input, text) -> input.withEscape(Values.character(text))),
          flag(
              Heading.DELIMITED,
              "no-header",
              "There is no header. Columns are named 1, 2, ...",
              (input, none) -> input.withHeader(!none)),
          flag(
              Heading.DELIMITED,
              "header",
              "There is a header, although the dialect has none.",
              Input::withHeader),
          items(
              Heading.DELIMITED,
              "columns",
              "NAMES",
              "There is no header, and these are the names.",
              (input, names) -> input.withColumns(names.stream().map(Spaces::strip).toList())),
          value(
              Heading.CHOOSING,
              "skip",
              "N",
              "Drop the first N lines of each file.",
              (input, text) -> input.withSkip(Values.count(text))),
          value(
              Heading.CHOOSING,
              "header-rows",
              "N",
              "The header has N rows, whose texts make each name.",
              (input, text) -> input.withHeaderRows(Values.count(text))),
          value(
              Heading.CHOOSING,
              "skip-after-header",
              "N",
              "Drop N lines under the header, such as units.",
              (input, text) -> input.withSkipAfterHeader(Values.count(text))),
          value(
              Heading.CHOOSING,
              "skip-footer",
              "N",
              "Drop the last N lines of each file that are not blank.",
              (input, text) -> input.withSkipFooter(Values.count(text))),
          value(
              Heading.CHOOSING,
              "comment",
              "TEXT",
              "Drop lines that start with this, outside quotes.",
              Input::withComment),
          repeated(
              Heading.CHOOSING,
              "where",
              "CONDITION",
              "Take only rows with NAME=TEXT, or NAME!=TEXT. Repeatable.",
              Input::withWhere),
          repeated(
              Heading.COMPUTING,
              "type",
              "NAME=TYPE",
              "text, integer, decimal(p,s), float, boolean, date, time, timestamp, instant, epoch-s or epoch-ms. Repeatable.",
              Values::types),
          value(
              Heading.CHOOSING,
              "unpivot",
              "COLUMNS",
              "Turn columns into rows: 'USD..ZAR=currency,rate'.",
              Input::withUnpivot),
          repeated(
              Heading.KEYS,
              "extract",
              "NAME=PATTERN",
              "That key is what the pattern finds in it, or its first group. Repeatable.",
              Values::extracts),
          repeated(
              Heading.KEYS,
              "extract-all",
              "NAME=PATTERN",
              "Each different match is a key of the row, such as 'Memo=INV-\\d+'. Repeatable.",
              Values::extractsOfAll),
          value(
              Heading.DELIMITED,
              "encoding",
              "NAME",
              "The charset of files with no byte-order mark. Default: UTF-8.",
              (input, name) -> input.withEncoding(Values.charset(name))),
          repeated(
              Heading.KEYS,
              "null-value",
              "TEXT",
              "A key with this text is missing. Repeatable.",
              Input::withNullValues),
          flag(
              Heading.KEYS,
              "drop-missing",
              "Leave out rows with a missing key.",
              Input::withDropMissing),
          value(
              Heading.KEYS,
              "date-format",
              "PATTERN",
              "Keys that are dates like dd/MM/yyyy match as ISO dates.",
              Input::withDateFormat),
          flag(
              Heading.KEYS,
              "decimal-comma",
              "Numbers in keys are written as 1.250,5.",
              Input::withDecimalComma),
          items(
              Heading.CHOOSING,
              "keep",
              "NAMES",
              "Keep only the keys and these: NAME, or NAME=NEW.",
              (input, names) -> input.withKeep(Values.columns(names))),
          value(
              Heading.CHECKS,
              "min-rows",
              "N",
              "Fail if the input has fewer rows.",
              (input, text) -> input.withMinRows(Values.count(text))),
          flag(Heading.DELIMITED, "pad", "Short rows get empty values.", Input::withPad),
          value(
              Heading.CHOOSING,
              "field-count",
              "RANGE",
              "Take only rows with this many fields: 8, 4.. or ..3.",
              Values::fieldCount));

  /** These have only a left and a right flag, since the bare one is the result's. */
  static final List<Setting<Input>> ONE_INPUT =
      List.of(
          repeated(
              Heading.COMPUTING,
              "add",
              "'NAME = EXPR'",
              "A computed column of this input, such as 'net = credit - debit'. Repeatable.",
              Input::withAdd),
          repeated(
              Heading.COMPUTING,
              "filter",
              "EXPR",
              "Take only this input's rows for which it is true. Repeatable.",
              Input::withFilter));

  /** In a job file these take the place of the command's two paths. */
  static final List<Setting<Input>> INPUT_FILES =
      List.of(
          repeated(
              Heading.JOB_FILE, "path", PATH, "Files, directories or globs.", Input::withPaths),
          repeated(
              Heading.JOB_FILE,
              "files",
              "GLOB",
              "Take the files of these names, from those under from or path.",
              Input::withFiles),
          repeated(
              Heading.JOB_FILE,
              "exclude",
              "GLOB",
              "Leave out the files of these names.",
              Input::withExclude));

  static final Setting<Output> OUTPUT_PATH =
      value(
          Heading.MOST_USED,
          "path",
          PATH,
          "One file if the name has an extension, else a directory of parts. Default: standard"
              + " output.",
          Output::withPath);

  static final List<Setting<Output>> OUTPUT =
      List.of(
          OUTPUT_PATH,
          flag(
              Heading.MOST_USED,
              "overwrite",
              "Replace an existing output, once the new one is whole.",
              Output::withOverwrite),
          Setting.<Output>value(
                  Heading.OUTPUT,
                  "other-partitions",
                  "WHAT",
                  "keep or drop the old partitions that the result lacks. Default: stop and name them.",
                  (output, word) ->
                      output.withOtherPartitions(Values.constant(OtherPartitions.class, word)))
              .oneOf(Values.words(OtherPartitions.values())),
          flag(
              Heading.OUTPUT,
              "keep-order",
              "Write rows in the left's order, even if the join is shuffled.",
              Output::withKeepOrder),
          items(
              Heading.MOST_USED,
              "select",
              "NAMES",
              "The columns to write: NAME, or NAME=NEW.",
              (output, names) -> output.withSelect(Values.columns(names))),
          repeated(
              Heading.COMPUTING,
              "add",
              "'NAME = EXPR'",
              "A computed column of the result, such as 'eur = round(amount / rate, 2)'. Repeatable.",
              (output, more) -> output.withAdd(Values.after(output.add(), more))),
          repeated(
              Heading.COMPUTING,
              "filter",
              "EXPR",
              "Write only the rows for which it is true. Repeatable.",
              (output, more) -> output.withFilter(Values.after(output.filter(), more))),
          Setting.<Output>value(
                  Heading.OUTPUT,
                  "output-format",
                  "NAME",
                  "csv (default), parquet, jsonl or xlsx, where the name does not say.",
                  (output, word) -> output.withFormat(Values.constant(Format.class, word)))
              .oneOf(List.of("csv", "parquet", "jsonl", "xlsx")),
          items(
              Heading.OUTPUT,
              "partition-by",
              "NAMES",
              "Write a name=value folder for each value of these columns.",
              Output::withPartitionBy),
          value(
              Heading.OUTPUT,
              "output-null",
              "TEXT",
              "What a null is in delimited text. Default: nothing.",
              Output::withNullText),
          value(
              Heading.OUTPUT,
              "fill",
              "TEXT",
              "What stands for an absent side. Default: null.",
              Output::withFill),
          value(
              Heading.OUTPUT,
              "output-delimiter",
              "TEXT",
              "Default: tab for .tsv, else comma.",
              Output::withDelimiter),
          flag(
              Heading.OUTPUT,
              "output-header",
              "Write a header. Default: if any input has names.",
              Output::withHeader),
          flag(
              Heading.OUTPUT,
              "no-output-header",
              "Write no header.",
              (output, none) -> output.withHeader(!none)),
          flag(
              Heading.OUTPUT,
              "quote-empty",
              "Write an empty string as \"\", to tell it from null.",
              Output::withQuoteEmpty),
          flag(
              Heading.OUTPUT,
              "excel",
              "Write for a spreadsheet, where no value runs as a formula.",
              Output::withExcel));

  static final List<Setting<Job>> JOB =
      List.of(
          repeated(
              Heading.MOST_USED,
              "report",
              PATH,
              "Write the report as .json or .html, or with all rows as an .xlsx to sign. Repeatable.",
              Job::withReports),
          value(
              Heading.MOST_USED,
              "rejects",
              PATH,
              "Set bad rows aside here, and go on.",
              Job::withRejects),
          value(
              Heading.CHECKS,
              "max-rejects",
              "N",
              "How many, or unlimited. Default: 1000.",
              (job, text) ->
                  job.withMaxRejects(
                      text.equals("unlimited") ? Long.MAX_VALUE : Values.count(text))),
          value(
              Heading.RUNNING,
              "max-record-size",
              "SIZE",
              "The longest record. Default: 16m.",
              (job, text) -> job.withMaxRecordSize(Values.size(text))),
          value(
              Heading.RUNNING,
              "split-size",
              "SIZE",
              "How files are cut for parallel reading.",
              (job, text) -> job.withSplitSize(Values.size(text))),
          value(
              Heading.RUNNING,
              "task-memory",
              "SIZE",
              "The heap that one task has, where Joist cannot tell.",
              (job, text) -> job.withTaskMemory(Values.size(text))),
          value(Heading.RUNNING, "temp-dir", PATH, "Where scratch files go.", Job::withTempDir));

  /** The options of a job that apply when one input is inspected. */
  static final List<Setting<Job>> INSPECTION =
      concat(
          List.of(
              repeated(
                  Heading.MOST_USED,
                  "report",
                  PATH,
                  "Write what was found as .json.",
                  Job::withReports)),
          JOB.stream()
              .filter(
                  setting ->
                      List.of("max-record-size", "split-size", "temp-dir").contains(setting.name()))
              .toList());

  static final List<Setting<CommandOptions>> SESSION =
      List.of(
          Setting.<CommandOptions>value(
                  Heading.RUNNING,
                  "runner",
                  "NAME",
                  "local (default), direct, spark or flink.",
                  CommandOptions::withRunner)
              .oneOf(List.of("local", "direct", "spark", "flink")),
          flag(
              Heading.RUNNING,
              "quiet",
              "No summary, warnings or progress.",
              CommandOptions::withQuiet),
          flag(
              Heading.RUNNING,
              "verbose",
              "Show stack traces, the runner's warnings, and each shuffle's load.",
              CommandOptions::withVerbose));

  /** In a job file this takes the place of what follows {@code --}. */
  static final List<Setting<CommandOptions>> BEAM =
      List.of(
          repeated(
              Heading.JOB_FILE,
              "beam-options",
              "OPTION",
              "Options for Beam, such as --sparkMaster=URL.",
              CommandOptions::plusBeamOptions));

  private Settings() {}

  static <T> List<T> concat(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
