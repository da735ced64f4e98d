package dev.joist.driver;

import dev.joist.job.BadDataException;
import dev.joist.job.InvalidJobException;
import dev.joist.report.CheckFailedException;
import java.util.Map;
import java.util.TreeMap;

/** What the command's exit codes mean. */
public final class ExitCodes {
  public static final int DONE = 0;
  public static final int FAILED = 1;
  public static final int WRONG_REQUEST = 2;
  public static final int BAD_DATA = 3;
  public static final int CHECK_FAILED = 4;

  private ExitCodes() {}

  public static int of(Throwable failure) {
    if (failure instanceof InvalidJobException) {
      return WRONG_REQUEST;
    }
    if (failure instanceof BadDataException) {
      return BAD_DATA;
    }
    return failure instanceof CheckFailedException ? CHECK_FAILED : FAILED;
  }

  public static Map<String, String> meanings() {
    return new TreeMap<>(
        Map.of(
            "" + DONE, "Done.",
            "" + FAILED, "The machine or the runner failed.",
            "" + WRONG_REQUEST, "The request is wrong.",
            "" + BAD_DATA, "The data is bad.",
            "" + CHECK_FAILED, "A check failed."));
  }
}
