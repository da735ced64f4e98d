package dev.joist.storage.codec;

import dev.joist.words.Phrases;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A compressed file that is cut off or corrupt. */
public final class DamagedArchiveException extends IOException {
  private static final long serialVersionUID = 1L;

  DamagedArchiveException(Codec codec, @Nullable Throwable cause) {
    super(
        codec == Codec.XZ && RareCodecs.isOverXzLimit(cause)
            ? "its xz dictionary is larger than the limit of 256 MiB"
            : "its " + Phrases.word(codec).replace('_', ' ') + " data is cut off or damaged",
        cause);
  }

  /** The whole message, for the file of this name. */
  public String describe(String file) {
    return file + ": " + getMessage() + ". Fetch or compress it again.";
  }
}
