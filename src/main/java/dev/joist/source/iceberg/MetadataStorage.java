package dev.joist.source.iceberg;

import static org.apache.avro.file.DataFileConstants.SYNC_SIZE;

import dev.joist.source.lake.TableFolder;
import dev.joist.storage.Location;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.ReadOnlyFileSystemException;
import java.util.Arrays;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.SeekableByteArrayInput;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.commons.io.IOUtils;
import org.apache.iceberg.inmemory.InMemoryInputFile;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;

/**
 * Lets the library read a table's metadata, manifest lists and manifests, wherever Joist can. Each
 * is read whole.
 *
 * @param storedRoot what the metadata calls the table's folder
 */
record MetadataStorage(TableFolder table, String storedRoot) implements FileIO {
  private static final byte[] AVRO_MAGIC = {'O', 'b', 'j', 1};

  Location locate(String path) {
    return table.locate(path, storedRoot);
  }

  @Override
  public InputFile newInputFile(String path) {
    return newInputFile(path, 1);
  }

  @Override
  public InputFile newInputFile(String path, long length) {
    return new InMemoryInputFile(path, TableFolder.fetching(() -> read(locate(path), length)));
  }

  byte[] read(Location file, long leastBytes) throws IOException {
    long size = table.require(file).status().sizeBytes();
    byte[] bytes;
    try (InputStream in = file.open(0)) {
      bytes = IOUtils.toByteArray(in, size);
    }
    if (size < leastBytes
        || (Arrays.mismatch(bytes, AVRO_MAGIC) >= AVRO_MAGIC.length && !endsInSyncMarker(bytes))) {
      throw table.damaged(file);
    }
    return bytes;
  }

  /** Avro's reader takes a file that is cut off for one with fewer records. */
  private static boolean endsInSyncMarker(byte[] bytes) {
    try (DataFileReader<Object> reader =
        new DataFileReader<>(new SeekableByteArrayInput(bytes), new GenericDatumReader<>())) {
      int headerEnd = (int) reader.previousSync();
      return Arrays.equals(
          bytes, headerEnd - SYNC_SIZE, headerEnd, bytes, bytes.length - SYNC_SIZE, bytes.length);
    } catch (IOException | RuntimeException cutInItsHeader) {
      return false;
    }
  }

  @Override
  public OutputFile newOutputFile(String path) {
    throw new ReadOnlyFileSystemException();
  }

  @Override
  public void deleteFile(String path) {
    throw new ReadOnlyFileSystemException();
  }
}
