package dev.joist.source.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.job.InvalidJobException;
import dev.joist.words.Phrases;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Takes apart {@code scheme://user@host:port/database?name=value}, in which any part may be absent.
 */
final class ServerUrl {
  private static final Pattern FORM =
      Pattern.compile(
          "(?s)\\w+://(?:(?<user>[^/?]*)@)?(?<host>\\[[^\\]]*\\]|[^:/?]*)(?::(?<port>\\d+))?(?:/(?<dbname>[^?]*))?(?:\\?(?<parameters>.*))?");

  private ServerUrl() {}

  static boolean isJdbc(String url) {
    return url.toLowerCase(Locale.ROOT).startsWith("jdbc:");
  }

  /**
   * Returns its user, host, port, dbname and parameters, by name.
   *
   * @param known the parameters that it may have. A driver would ignore a misspelled one, and so
   *     might connect without TLS.
   */
  static Map<String, String> parse(String url, Set<String> known) {
    Matcher parts = FORM.matcher(url);
    if (!parts.matches()) {
      // It is not quoted, since what stands where a port should may be a password.
      throw new InvalidJobException(
          "A database's URL is malformed. Write it as postgresql://USER@HOST:PORT/DATABASE, or likewise with mysql://.");
    }
    Map<String, String> settings = new HashMap<>();
    for (String name : List.of("user", "host", "port", "dbname")) {
      if (parts.group(name) != null && !parts.group(name).isEmpty()) {
        settings.put(name, decode(parts.group(name)));
      }
    }
    String parameters = Objects.toString(parts.group("parameters"), "");
    for (String parameter : parameters.isEmpty() ? new String[0] : parameters.split("&", -1)) {
      String[] pair = parameter.split("=", 2);
      if (pair.length < 2 || !known.contains(pair[0])) {
        throw new InvalidJobException(
            "A database's URL has the parameter %s, but takes only %s, each with a value. For the driver's own, give a jdbc: URL."
                .formatted(Phrases.quoted(pair[0]), String.join(", ", new TreeSet<>(known))));
      }
      settings.put(pair[0], decode(pair[1]));
    }
    return settings;
  }

  /** Returns the {@code host:port} of some settings. */
  static String address(Map<String, String> settings, String url) {
    String host = settings.getOrDefault("host", "");
    if (host.isEmpty() || host.startsWith("/")) {
      throw new InvalidJobException(
          url + " names no host, and Joist connects only by TCP. Give one, such as localhost.");
    }
    return (host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host)
        + (settings.containsKey("port") ? ":" + settings.get("port") : "");
  }

  /** Returns a JDBC URL with parameters at its end, where they override any earlier ones. */
  static String withLast(String url, String parameters) {
    return url + (url.contains("?") ? "&" : "?") + parameters;
  }

  private static String decode(String part) {
    return URLDecoder.decode(
        part.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
  }
}
