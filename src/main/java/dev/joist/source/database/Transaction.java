package dev.joist.source.database;

import dev.joist.job.InvalidJobException;
import dev.joist.job.JoistException;
import dev.joist.job.RunFailedException;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * One connection's work, whose failures become errors that say what to do. They carry no cause,
 * since a driver's exception may hold a password.
 *
 * @param relation what the work is about, if that is known yet
 */
record Transaction(Database database, @Nullable Relation relation, Purpose purpose) {
  private static final int MAX_CAUSES = 5;

  /** SQLSTATE's connection exceptions, PostgreSQL's shutdowns, and MySQL's killed connections. */
  private static final Pattern LOST = Pattern.compile("08|57P|70100");

  /** The classes of SQLSTATE that blame the statement or the user's rights. */
  private static final Pattern WRONG = Pattern.compile("07|0A|21|22|25|2F|42|P0");

  /** What the connection is for. */
  enum Purpose {
    DESCRIBE,
    READ
  }

  interface Work<T> {
    T with(Connection connection) throws SQLException, IOException;
  }

  <T> T run(Work<T> work) throws IOException {
    Connection connection = connect();
    try {
      return work.with(connection);
    } catch (SQLException failure) {
      throw database.explain(failure).orElseGet(() -> explain(failure));
    } finally {
      try {
        database.disconnect(connection);
      } catch (SQLException alreadyGone) {
        LoggerFactory.getLogger(Transaction.class)
            .info("Could not disconnect: {}", said(alreadyGone));
      }
    }
  }

  private Connection connect() {
    try {
      return database.connect();
    } catch (SQLException failure) {
      throw database.explain(failure).orElseGet(() -> explainConnecting(failure));
    }
  }

  private JoistException explainConnecting(SQLException failure) {
    String state = state(failure);
    String said = said(failure);
    // PostgreSQL's driver reports a missing password as a failed connection.
    boolean isInsecure =
        !state.startsWith("28") && said.matches("(?i).*(SSL|TLS|certificate|verif).*");
    if (state.startsWith("28") || (said.contains("password") && !isInsecure)) {
      return new InvalidJobException(
          "%s refused the sign-in: %s. Check the user, and give the password in %s."
              .formatted(database.name(), said, database.passwordSources()));
    }
    if (state.startsWith("3D") || state.startsWith("42")) {
      return new InvalidJobException(
          "%s cannot be opened: %s. Check the database's name, and the user's rights."
              .formatted(database.name(), said));
    }
    return new RunFailedException(
        (isInsecure
                ? "No secure connection to %s could be made: %s. Check sslmode, and name the server's authority in sslrootcert."
                : "%s cannot be reached: %s. Check the address, and that the server is running.")
            .formatted(database.name(), said),
        null);
  }

  private JoistException explain(SQLException failure) {
    String state = state(failure);
    String said = said(failure);
    if (LOST.matcher(state).lookingAt()) {
      return new RunFailedException(
          "The connection to %s was lost, so nothing was published: %s. Run it again."
              .formatted(database.name(), said),
          null);
    }
    boolean isQuery = relation instanceof Relation.Query;
    if (isQuery && (purpose == Purpose.DESCRIBE || WRONG.matcher(state).lookingAt())) {
      return new InvalidJobException(
          "%s refused the query: %s. Mend --query, which must be one statement that only reads."
              .formatted(database.name(), said));
    }
    String what = relation == null ? "the table" : relation.describe();
    return state.startsWith("42")
        ? new InvalidJobException(
            "%s refused to give %s: %s. Check the user's rights."
                .formatted(database.name(), what, said))
        : new RunFailedException(
            "Reading %s of %s failed, so nothing was published: %s. It can be run again once that is mended."
                .formatted(what, database.name(), said),
            null);
  }

  private static String state(SQLException failure) {
    return Objects.toString(failure.getSQLState(), "");
  }

  /** Returns the driver's words on one line, with those of any cause that adds to them. */
  private String said(SQLException failure) {
    List<String> messages = new ArrayList<>();
    for (Throwable cause :
        Stream.<Throwable>iterate(failure, Objects::nonNull, Throwable::getCause)
            .limit(MAX_CAUSES)
            .toList()) {
      String message =
          database
              .withoutSecrets(Objects.toString(cause.getMessage(), ""))
              .replaceFirst("^(ERROR: |FATAL: |\\(conn=\\d+\\) )", "")
              .replaceAll("\\.?\\s*\\n\\s*", ". ")
              .replaceFirst("[.\\s]+$", "");
      if (!message.isEmpty() && messages.stream().noneMatch(earlier -> earlier.contains(message))) {
        messages.add(message);
      }
    }
    return String.join(": ", messages);
  }
}
