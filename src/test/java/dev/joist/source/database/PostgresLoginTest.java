package dev.joist.source.database;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.job.InvalidJobException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PostgresLoginTest {
  @Test
  void theVariablesOfPsqlSupplyWhatTheUrlLeavesOut() {
    PostgresLogin login =
        new PostgresLogin(
            "postgres://a%40b@/sales%20eu?sslmode=verify-full",
            Map.of(
                "PGHOST",
                "::1",
                "PGPORT",
                "6432",
                "PGUSER",
                "other",
                "PGSSLMODE",
                "disable",
                "PGSSLROOTCERT",
                "ca.pem"));

    assertEquals("jdbc:postgresql://[::1]:6432/sales+eu?preferQueryMode=extended", login.jdbcUrl());
    assertEquals(
        List.of("a@b", "verify-full", "ca.pem"),
        Stream.of("user", "sslmode", "sslrootcert").map(login.properties()::getProperty).toList());
  }

  @Test
  void pgpasswordComesBeforeTheGeneralVariable() {
    Map<String, String> both = Map.of("PGPASSWORD", "own", "JOIST_DB_PASSWORD", "general");

    assertEquals(
        "own",
        new PostgresLogin("jdbc:postgresql://127.0.0.1/db", both)
            .properties()
            .getProperty("password"));
  }

  @Test
  void requireVerifiesTheServerIfAnAuthorityIsGiven() {
    PostgresLogin login =
        new PostgresLogin("postgresql://127.0.0.1/db?sslmode=require&sslrootcert=ca.pem", Map.of());

    assertEquals("verify-ca", login.properties().getProperty("sslmode"));
  }

  @Test
  void aMisspelledParameterIsRefused() {
    InvalidJobException refusal =
        assertThrows(
            InvalidJobException.class,
            () -> new PostgresLogin("postgresql://127.0.0.1/db?ssl_mode=require", Map.of()));

    assertTrue(refusal.getMessage().contains("\"ssl_mode\""), refusal.getMessage());
  }
}
