package dev.joist.storage.s3;

import java.io.IOException;
import org.apache.commons.io.function.IOConsumer;

/**
 * An upload that can be started over. A store reports only on completion that it needs parts of
 * equal size, or that a conflict has aborted the upload.
 */
public final class RepeatableUpload {
  private static final int MAX_UPLOADS = 3;

  private final Bucket bucket;
  private final String key;
  private final String scratchKey;
  private final IOConsumer<Upload> content;
  private Upload upload;

  /** The store refused to complete an upload, and may take a new one with parts of these sizes. */
  static final class BeginAgainException extends IOException {
    private static final long serialVersionUID = 1L;

    private final transient PartSizes sizes;

    BeginAgainException(IOException refusal, PartSizes sizes) {
      super(refusal.getMessage());
      this.sizes = sizes;
    }
  }

  /**
   * Writes the content, which nobody sees yet.
   *
   * @param scratchKey any key in the run's scratch prefix, whose removal aborts the upload
   */
  public RepeatableUpload(Bucket bucket, String key, String scratchKey, IOConsumer<Upload> content)
      throws IOException {
    this.bucket = bucket;
    this.key = key;
    this.scratchKey = scratchKey;
    this.content = content;
    upload = new Upload(bucket, key, scratchKey);
    content.accept(upload);
  }

  /**
   * Makes the object appear.
   *
   * @throws FileAlreadyExistsException if another object is there, against the precondition
   */
  public void complete(Precondition precondition) throws IOException {
    for (int uploads = 1; ; uploads++) {
      try {
        upload.complete(precondition);
        return;
      } catch (BeginAgainException refused) {
        upload.close();
        if (uploads == MAX_UPLOADS) {
          throw refused;
        }
        upload = new Upload(bucket, key, scratchKey, refused.sizes);
        content.accept(upload);
      }
    }
  }
}
