package dev.joist.source.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What PostgreSQL's driver needs to connect. It reads none of the variables that psql does, so they
 * are passed on here.
 */
final class PostgresLogin {
  /**
   * A parameter of a URL, the variable that stands in for it, and the driver's name for it if that
   * is no part of its URL.
   */
  private record Parameter(String name, String variable, @Nullable String property) {}

  private static final List<Parameter> PARAMETERS =
      List.of(
          new Parameter("host", "PGHOST", null),
          new Parameter("port", "PGPORT", null),
          new Parameter("dbname", "PGDATABASE", null),
          new Parameter("user", "PGUSER", "user"),
          new Parameter("sslmode", "PGSSLMODE", "sslmode"),
          new Parameter("sslrootcert", "PGSSLROOTCERT", "sslrootcert"),
          new Parameter("sslcert", "PGSSLCERT", "sslcert"),
          new Parameter("sslkey", "PGSSLKEY", "sslkey"),
          new Parameter("channel_binding", "PGCHANNELBINDING", "channelBinding"),
          new Parameter("options", "PGOPTIONS", "options"),
          new Parameter("application_name", "PGAPPNAME", "ApplicationName"),
          new Parameter("connect_timeout", "PGCONNECT_TIMEOUT", "connectTimeout"));

  private final String jdbcUrl;
  private final Properties properties = new Properties();

  PostgresLogin(String url, Map<String, String> environment) {
    Map<String, String> settings =
        ServerUrl.isJdbc(url)
            ? new HashMap<>()
            : ServerUrl.parse(
                url, PARAMETERS.stream().map(Parameter::name).collect(Collectors.toSet()));
    properties.setProperty("ApplicationName", "joist");
    properties.setProperty("tcpKeepAlive", "true");
    for (Parameter parameter : PARAMETERS) {
      String value =
          settings.computeIfAbsent(
              parameter.name(), absent -> environment.get(parameter.variable()));
      if (value != null && parameter.property() != null) {
        properties.setProperty(parameter.property(), value);
      }
    }
    String given =
        ServerUrl.isJdbc(url)
            ? url
            : "jdbc:postgresql://"
                + ServerUrl.address(settings, url)
                + "/"
                + URLEncoder.encode(settings.getOrDefault("dbname", ""), UTF_8);
    // In its simple mode, the driver would run a statement that it is asked to describe.
    jdbcUrl = ServerUrl.withLast(given, "preferQueryMode=extended");
    verifyAsPsqlDoes();
    findPassword(environment);
  }

  private void verifyAsPsqlDoes() {
    String authority = properties.getProperty("sslrootcert");
    if (Objects.equals(authority, "system")) {
      properties.setProperty("sslfactory", "org.postgresql.ssl.DefaultJavaSSLFactory");
      properties.putIfAbsent("sslmode", "verify-full");
    } else if (authority != null) {
      properties.replace("sslmode", "require", "verify-ca");
    }
  }

  private void findPassword(Map<String, String> environment) {
    // Parsing the URL also looks its server up in .pgpass.
    Properties parsed = org.postgresql.Driver.parseURL(jdbcUrl, properties);
    Stream.of(
            environment.get("PGPASSWORD"),
            parsed == null ? null : parsed.getProperty("password"),
            environment.get(Database.PASSWORD))
        .filter(password -> password != null && !password.isEmpty())
        .findFirst()
        .ifPresent(password -> properties.setProperty("password", password));
  }

  String jdbcUrl() {
    return jdbcUrl;
  }

  Properties properties() {
    return properties;
  }
}
