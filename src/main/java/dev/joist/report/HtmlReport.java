package dev.joist.report;

final class HtmlReport {
  private HtmlReport() {}

  static String render(Report report) {
    throw new UnsupportedOperationException();
  }
}
