package dev.joist.source.files;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.joist.job.BadDataException;
import dev.joist.job.Input;
import dev.joist.job.InvalidJobException;
import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.type.Widening;
import dev.joist.table.ColumnNames;
import dev.joist.table.Computation;
import dev.joist.table.FileColumns;
import dev.joist.table.ReadOptions;
import dev.joist.table.TableSchema;
import dev.joist.table.Trait;
import dev.joist.words.Phrases;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes one schema of the columns of an input's files, and finds where each file has them. */
final class InputColumns {
  private static final int LACKING = -1;

  private final Input input;
  private final ReadOptions options;
  private final List<OpenedFile> files;
  private final boolean usesFolders;
  private final @Nullable String sheetColumn;
  private final List<String> names = new ArrayList<>();
  private final List<ColumnType> types = new ArrayList<>();

  /** For each column, the file that last made its type wider. */
  private final List<OpenedFile> typedBy = new ArrayList<>();

  /** The columns of each name. Text may repeat one. */
  private final Map<String, List<Integer>> columnsByName = new HashMap<>();

  /** For each list of names that files have, the column that each of them is. */
  private final Map<List<String>, int[]> columnsOfNames = new HashMap<>();

  /** The columns that files hold themselves come first, and this is their number. */
  private final int ownWidth;

  private final TableSchema schema;
  private final Set<Integer> keyColumns = new HashSet<>();
  private @Nullable List<Integer> lastPlaces;

  /** The columns of these files, which all hold something. With none, the input must name them. */
  InputColumns(ReadOptions options, List<OpenedFile> files) {
    this.options = options;
    input = options.input();
    this.files = files;
    if (files.isEmpty()) {
      input.columns().forEach(name -> add(name, ColumnType.Simple.TEXT));
    }
    files.forEach(this::addOwn);
    ownWidth = names.size();
    usesFolders = requireNonNullElse(input.partitionColumns(), wantsFolders());
    for (OpenedFile file : usesFolders ? files : List.<OpenedFile>of()) {
      addFolders(file);
    }
    addNamed(input.fileColumn(), "--file-column");
    boolean hasSheets =
        files.isEmpty() || files.stream().anyMatch(file -> file.table().sheet().isPresent());
    sheetColumn = hasSheets ? input.sheetColumn() : null;
    addNamed(sheetColumn, "--sheet-column");
    options.keys().forEach(key -> keyColumns.addAll(ColumnNames.candidates(names, key)));
    schema =
        new TableSchema(
            List.copyOf(names),
            List.copyOf(types),
            !input.columns().isEmpty() || files.get(0).table().schema().named());
  }

  TableSchema schema() {
    return schema;
  }

  int ownWidth() {
    return ownWidth;
  }

  /** Returns whether the values of folders are columns. */
  boolean usesFolders() {
    return usesFolders;
  }

  private int add(String name, ColumnType type) {
    columnsByName.computeIfAbsent(name, absent -> new ArrayList<>()).add(names.size());
    names.add(name);
    types.add(type);
    return names.size() - 1;
  }

  /** Adds the column of text that an option names, if it is given. */
  private void addNamed(@Nullable String name, String option) {
    if (name != null) {
      if (columnsByName.containsKey(name)) {
        throw new InvalidJobException(
            "Input %s has a column %s already. Rename the %s."
                .formatted(input.name(), Phrases.quoted(name), option));
      }
      add(name, ColumnType.Simple.TEXT);
    }
  }

  private void addOwn(OpenedFile file) {
    TableSchema own = file.table().schema();
    int[] columns =
        columnsOfNames.computeIfAbsent(own.names(), absent -> findOrAdd(own.names(), file));
    for (int place = 0; place < columns.length; place++) {
      widen(columns[place], own.types().get(place), file);
    }
  }

  private int[] findOrAdd(List<String> own, OpenedFile file) {
    Map<String, Integer> seen = new HashMap<>();
    int[] columns = new int[own.size()];
    for (int place = 0; place < columns.length; place++) {
      String name = own.get(place);
      int repeat = seen.getOrDefault(name, 0);
      seen.put(name, repeat + 1);
      List<Integer> known = columnsByName.getOrDefault(name, List.of());
      if (repeat < known.size()) {
        columns[place] = known.get(repeat);
      } else {
        columns[place] = add(name, ColumnType.Simple.NULL);
        typedBy.add(file);
      }
    }
    if (names.size() > TableSchema.MAX_COLUMNS) {
      throw new BadDataException(
          "With %s, input %s has more than the limit of %s. Join fewer files at once."
              .formatted(
                  file.name(), input.name(), Phrases.count(TableSchema.MAX_COLUMNS, "column")));
    }
    return columns;
  }

  private void widen(int column, ColumnType type, OpenedFile file) {
    ColumnType known = types.get(column);
    OpenedFile other = typedBy.get(column);
    Optional<ColumnType> common = Widening.common(known, type);
    if (common.isEmpty() && other.table().getClass() == file.table().getClass()) {
      common = file.table().mixedType(known, type);
    }
    if (common.isEmpty()) {
      throw new BadDataException(
          "The column %s is %s in %s, but %s in %s, and no type holds both. Write them with one type, or choose among the files with a glob."
              .formatted(
                  Phrases.quoted(names.get(column)),
                  type.describe(),
                  file.name(),
                  known.describe(),
                  other.name()));
    }
    if (!common.get().equals(known)) {
      types.set(column, common.get());
      typedBy.set(column, file);
    }
  }

  private boolean wantsFolders() {
    if (files.isEmpty() || files.get(0).traits().contains(Trait.COLUMNS_IN_FOLDERS)) {
      return true;
    }
    List<String> folders =
        files.stream().flatMap(file -> file.folders().keySet().stream()).distinct().toList();
    return !folders.isEmpty()
        && options.namesUsed().stream()
            .anyMatch(
                name ->
                    ColumnNames.candidates(names, name).isEmpty()
                        && !ColumnNames.candidates(folders, name).isEmpty());
  }

  private void addFolders(OpenedFile file) {
    for (String name : file.folders().keySet()) {
      if (!file.table().schema().names().contains(name)) {
        widen(
            columnsByName.containsKey(name)
                ? columnsByName.get(name).get(0)
                : findOrAdd(List.of(name), file)[0],
            ColumnType.Simple.TEXT,
            file);
      }
    }
  }

  /** Returns where a file has each column. Refuses one that lacks what it may not. */
  FileColumns of(OpenedFile file) {
    int[] own = requireNonNull(columnsOfNames.get(file.table().schema().names()));
    Integer[] places = new Integer[names.size()];
    Arrays.fill(places, LACKING);
    for (int place = 0; place < own.length; place++) {
      places[own[place]] = place;
    }
    Map<Integer, String> constants = new HashMap<>();
    int next = own.length;
    for (int column = 0; column < places.length; column++) {
      if (places[column] == LACKING) {
        int place = next++;
        places[column] = place;
        constant(file, column).ifPresent(text -> constants.put(place, text));
      }
    }
    // Thousands of part files usually agree, so they share one list.
    lastPlaces =
        Arrays.asList(places).equals(lastPlaces) ? requireNonNull(lastPlaces) : List.of(places);
    return new FileColumns(
        lastPlaces,
        schema.types(),
        Map.copyOf(constants),
        own.length,
        input.decimalComma(),
        Computation.NONE);
  }

  private Optional<String> constant(OpenedFile file, int column) {
    String name = names.get(column);
    if (name.equals(input.fileColumn())) {
      return Optional.of(file.fileName());
    }
    if (name.equals(sheetColumn)) {
      return file.table().sheet();
    }
    if (usesFolders && file.folders().containsKey(name)) {
      return file.folders().get(name);
    }

    if (column < ownWidth && file.traits().contains(Trait.OPTIONAL_COLUMNS)) {
      return Optional.empty();
    }
    boolean isKey = keyColumns.contains(column);
    if (input.unionColumns() && !isKey) {
      return Optional.empty();
    }
    OpenedFile first = files.get(0);
    OpenedFile later = file.name().equals(first.name()) ? typedBy.get(column) : file;
    boolean isOneFile = later.fileName().equals(first.fileName());
    throw new BadDataException(
        "%s has the columns %s, but %s has %s. %s"
            .formatted(
                later.name(),
                list(later),
                first.name(),
                list(first),
                (isKey
                        ? "Each %s of an input needs its keys: choose among them with %s."
                        : "The %ss of one input need the same names: choose among them with %s, or use --union-columns.")
                    .formatted(isOneFile ? "sheet" : "file", isOneFile ? "--sheet" : "a glob")));
  }

  private String list(OpenedFile file) {
    List<String> own = file.table().schema().names();
    return ColumnNames.list(
        Stream.concat(
                own.stream(),
                file.folders().keySet().stream().filter(name -> usesFolders && !own.contains(name)))
            .toList());
  }
}
