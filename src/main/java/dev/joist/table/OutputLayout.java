package dev.joist.table;

import dev.joist.job.Output;
import dev.joist.storage.codec.Codec;

/** Whether an output is one file or stream, or a directory of parts. */
public enum OutputLayout {
  ONE_FILE,
  PARTS;

  /** Returns how a text output is compressed. Parts never are. */
  public Codec codecOf(Output options) {
    return this == PARTS ? Codec.NONE : Codec.ofName(options.path());
  }
}
