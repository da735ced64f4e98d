package dev.joist.storage.s3;

import java.io.IOException;

/** An answer that is neither a success nor about access. */
final class RefusedRequestException extends IOException {
  private static final long serialVersionUID = 1L;

  static final int BAD_REQUEST = 400;
  static final int CONFLICT = 409;
  static final int PRECONDITION_FAILED = 412;
  static final int RANGE_NOT_SATISFIABLE = 416;

  private final int status;

  RefusedRequestException(String message, int status) {
    super(message);
    this.status = status;
  }

  int status() {
    return status;
  }
}
