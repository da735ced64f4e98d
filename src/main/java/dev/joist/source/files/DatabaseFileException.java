package dev.joist.source.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.joist.job.BadDataException;
import dev.joist.storage.Listing;
import dev.joist.table.FileHead;
import java.io.IOException;

/** Says that a file has turned out to be an SQLite database, which another source must read. */
public final class DatabaseFileException extends IOException {
  private static final long serialVersionUID = 1L;
  private static final String SIGNATURE = "SQLite format 3\0";

  private final transient Listing.Found file;

  private DatabaseFileException(Listing.Found file) {
    super(
        file.name()
            + " is an SQLite database, which can only be an input by itself. Give its own path, and no other.");
    this.file = file;
  }

  static void throwIfOne(FileHead head, Listing.Found file) throws IOException {
    if (new String(head.open(0).readNBytes(SIGNATURE.length()), ISO_8859_1).equals(SIGNATURE)) {
      throw new DatabaseFileException(file);
    }
  }

  public Listing.Found file() {
    return file;
  }

  /** Returns the error for a place where no database can stand. */
  public BadDataException refusal() {
    return new BadDataException(String.valueOf(getMessage()));
  }
}
