package dev.joist.format.parquet.read;

/** The distinct values of one chunk, which its pages refer to by number. */
interface ChunkDictionary {
  ValueDecoder decoder(IntDecoder numbers);

  int longestValueBytes();
}
