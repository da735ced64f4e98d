package dev.joist.format.parquet.read;

/** The decoders of one page, which has so many values and nulls. */
record DataPage(int entries, IntDecoder repetitions, IntDecoder definitions, ValueDecoder values) {}
