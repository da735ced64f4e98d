package dev.joist.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.github.mustachejava.DefaultMustacheFactory;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Map;

/** Fills the page's template. The engine escapes every value but the style sheet. */
final class HtmlReport {
  private HtmlReport() {}

  static String render(Report report) {
    return fill("page.mustache", Page.of(report));
  }

  static String fill(String template, Object values) {
    StringWriter html = new StringWriter();
    new DefaultMustacheFactory(
            name -> new StringReader(resource(name.substring(name.lastIndexOf('/') + 1))))
        .compile(template)
        .execute(html, new Object[] {Map.of("style", resource("page.css")), values});
    return html.toString();
  }

  private static String resource(String name) {
    try (InputStream in = requireNonNull(HtmlReport.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException damagedJar) {
      throw new UncheckedIOException(damagedJar);
    }
  }
}
