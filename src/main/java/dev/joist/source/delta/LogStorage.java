package dev.joist.source.delta;

import static java.util.Objects.requireNonNullElse;

import dev.joist.source.lake.TableFolder;
import dev.joist.storage.Location;
import dev.joist.storage.Storage;
import io.delta.kernel.engine.FileReadRequest;
import io.delta.kernel.engine.FileSystemClient;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.FileStatus;
import java.io.ByteArrayInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.ReadOnlyFileSystemException;
import java.util.List;

/** Lets the kernel list and read a table's files, wherever Joist can. */
record LogStorage(TableFolder table) implements FileSystemClient {
  /**
   * What the kernel calls the table's folder. It would take a colon or a % in the real one for part
   * of a URI.
   */
  static final String ROOT = "/delta-table-root";

  Location locate(String path) {
    return table.locate(path, ROOT);
  }

  /** Finds a data file, whose path the log has as a URI. */
  Location locateData(String path) {
    URI uri = URI.create(path);
    String start =
        uri.isAbsolute()
            ? uri.getScheme() + "://" + requireNonNullElse(uri.getAuthority(), "")
            : path.startsWith("/") ? "" : ROOT + "/";
    return locate(start + uri.getPath());
  }

  @Override
  public CloseableIterator<FileStatus> listFrom(String path) {
    return Utils.toCloseableIterator(TableFolder.fetching(() -> list(path)).iterator());
  }

  private List<FileStatus> list(String from) throws IOException {
    Location first = locate(from);
    String folder = from.substring(0, from.lastIndexOf('/') + 1);
    return first.storage().entries(first.parent().path()).tailMap(first.name()).entrySet().stream()
        .filter(entry -> entry.getValue().kind() == Storage.Kind.FILE)
        .map(entry -> statusOf(folder + entry.getKey(), entry.getValue()))
        .toList();
  }

  private static FileStatus statusOf(String path, Storage.Status status) {
    return FileStatus.of(path, status.sizeBytes(), status.modifiedMillis());
  }

  @Override
  public FileStatus getFileStatus(String path) throws FileNotFoundException {
    Location file = locate(path);
    Storage.Status status = TableFolder.fetching(() -> file.storage().status(file.path()));
    if (status.kind() != Storage.Kind.FILE) {
      throw new FileNotFoundException(table.nameOf(file));
    }
    return statusOf(path, status);
  }

  @Override
  public CloseableIterator<ByteArrayInputStream> readFiles(
      CloseableIterator<FileReadRequest> requests) {
    return requests.map(
        request ->
            new ByteArrayInputStream(
                TableFolder.fetching(
                    () ->
                        table.read(
                            locate(request.getPath()),
                            request.getStartOffset(),
                            request.getReadLength()))));
  }

  @Override
  public String resolvePath(String path) {
    return path;
  }

  @Override
  public boolean mkdirs(String path) {
    throw new ReadOnlyFileSystemException();
  }

  @Override
  public boolean delete(String path) {
    throw new ReadOnlyFileSystemException();
  }

  @Override
  public void copyFileAtomically(String from, String to, boolean overwrite) {
    throw new ReadOnlyFileSystemException();
  }
}
