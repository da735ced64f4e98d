package dev.joist.words;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DatabaseUrlsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "postgresql://me:secret@host/db",
        "POSTGRES://:secret@host",
        "postgresql://me:s/e?c#r@et@host:5432/db",
        "postgresql://me@corp:secret@host/db",
        "postgresql+psycopg2://me:secret@host/db",
        "postgresql://me@host/db?sslmode=require&password=secret",
        "mysql://me:secret@[::1]/db",
        "jdbc:postgresql://host/db?sslpassword=secret",
        "jdbc:mariadb://host/db?user=me&password2=secret",
        "jdbc:sqlserver://host;user=me;Password = secret",
        "jdbc:db2://host:50000/db:PWD=secret;",
        "jdbc:oracle:thin:scott/tiger@host:1521/db",
        "jdbc:trino://host?accessToken=secret",
        "--input=orders=mysql://me:secret@host/db"
      })
  void aPasswordIsFoundWhereverAUrlCanHoldOne(String text) {
    assertTrue(DatabaseUrls.holdsPassword(text));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "postgresql://me@host:5432/db",
        "postgresql://me@corp@[::1]:5432/passwords",
        "postgresql://host:5432/db?user=me@corp",
        "jdbc:oracle:thin:@//host:1521/db",
        "jdbc:sqlite:mail/me@corp.db",
        "exports/10:30/password=reset/me@corp.csv",
        "select * from logins where password = 'a:b'"
      })
  void otherUrlsAndPathsHoldNone(String text) {
    assertFalse(DatabaseUrls.holdsPassword(text));
  }
}
