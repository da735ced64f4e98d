package dev.joist.output;

import dev.joist.job.Job;
import java.util.Locale;

/** What a report is written as, which its name says. */
public enum ReportForm {
  JSON,
  PAGE,
  WORKBOOK;

  public static ReportForm of(String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    return lower.endsWith(".json") ? JSON : lower.endsWith(".xlsx") ? WORKBOOK : PAGE;
  }

  /** Returns whether a job asks for a report of this form. */
  public boolean isWanted(Job job) {
    return job.reports().stream().anyMatch(name -> of(name) == this);
  }
}
