package dev.joist.source.database;

import dev.joist.job.Input;
import dev.joist.job.InvalidJobException;
import dev.joist.resources.RunFolders;
import dev.joist.source.spi.Contents;
import dev.joist.source.spi.Source;
import dev.joist.source.spi.SourceOpener;
import dev.joist.storage.Listing;
import dev.joist.table.OptionalLibrary;
import dev.joist.table.ReadOptions;
import java.io.IOException;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.io.function.IOBiFunction;

/** Opens an input that is a database. No driver is loaded before one is. */
public final class Databases {
  private Databases() {}

  /** Returns what opens an input whose path is a database's URL. */
  public static SourceOpener atUrl(RunFolders folders) {
    return new Opener(
        (input, number) -> {
          if (input.paths().size() > 1) {
            throw new InvalidJobException(
                "Input %s has a database among several paths. Give the database alone, as an input of its own."
                    .formatted(input.name()));
          }
          return at(input.paths().get(0), System.getenv());
        },
        folders);
  }

  /** Returns what opens an input that is one SQLite file. */
  public static SourceOpener inFile(Listing.Found file, RunFolders folders) {
    return new Opener(
        (input, number) -> new Sqlite(file.name(), SqliteFile.url(file, folders, number)), folders);
  }

  /** An opener of the database that a function finds for the input of a number. */
  private record Opener(IOBiFunction<Input, Integer, Database> find, RunFolders folders)
      implements SourceOpener {
    @Override
    public Source open(ReadOptions options, int number) throws IOException {
      return DatabaseSource.open(
          find.apply(options.input(), number), options.input(), number, folders);
    }

    @Override
    public Contents contents(Input input, int number) throws IOException {
      Database database = find.apply(input, number);
      return new Contents(
          "table",
          new Transaction(database, null, Transaction.Purpose.DESCRIBE)
              .run(database::tables).stream().map(TableName::shortest).toList());
    }
  }

  private static Database at(String url, Map<String, String> environment) throws IOException {
    return switch (url.toLowerCase(Locale.ROOT).replaceFirst("^jdbc:", "").split(":", 2)[0]) {
      case "postgresql", "postgres" ->
          OptionalLibrary.use(
              "PostgreSQL", "org.postgresql:postgresql", () -> PostgreSql.at(url, environment));
      case "mysql", "mariadb" -> new MariaDb(url, environment);
      case "sqlite" -> new Sqlite(url, url);
      default -> new OtherDatabase(url, environment);
    };
  }
}
