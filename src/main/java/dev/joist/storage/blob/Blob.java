package dev.joist.storage.blob;

import java.io.Serializable;

/** Bytes that a task made. */
public sealed interface Blob extends Serializable {
  /**
   * The largest blob that travels inline and needs no file. It is small because runners copy
   * elements many times.
   */
  int MAX_INLINE_BYTES = 4 << 10;

  long lengthBytes();

  /** Bytes that travel with their element. */
  @SuppressWarnings("ArrayRecordComponent") // Never changed, and never compared.
  record Inline(byte[] bytes) implements Blob {
    @Override
    public long lengthBytes() {
      return bytes.length;
    }
  }

  /**
   * Bytes in a file of the run, of which only the address travels.
   *
   * @param file the file's name, in a folder that the reader knows
   * @param offset where they begin in it
   * @param lengthBytes how many there are, before any compression
   */
  record Stored(String file, long offset, long lengthBytes) implements Blob {}
}
