package dev.joist.source.database;

import dev.joist.job.InvalidJobException;
import dev.joist.words.Phrases;
import java.util.regex.Pattern;

/** The rows that an input asks of its database. */
sealed interface Relation {
  /** Returns what messages call it. */
  String describe();

  /** Returns what stands for it after {@code FROM}. */
  String from();

  /** Returns a statement that gives all its columns. */
  String selectAll();

  /**
   * A table or a view.
   *
   * @param name its name as a user gives it
   * @param from its name from the catalogue, quoted
   */
  record Table(String name, String from) implements Relation {
    @Override
    public String describe() {
      return "table " + Phrases.quoted(name);
    }

    @Override
    public String selectAll() {
      return "SELECT * FROM " + from;
    }
  }

  /** The user's own SQL. */
  record Query(String selectAll) implements Relation {
    /**
     * MySQL runs what is in a comment that begins with an exclamation mark, so that is not skipped.
     */
    private static final Pattern READS =
        Pattern.compile(
            "(?is)(?:[\\s(]++|--[^\\r\\n]*+|/\\*(?!M?!)(?>.*?\\*/))*+(?:select|with|values|table|from)\\b");

    /** Refuses what does not even begin as a query. Its database must check the rest. */
    static Query of(String sql) {
      if (!READS.matcher(sql).lookingAt()) {
        throw new InvalidJobException(
            "--query %s does not begin with SELECT or WITH. Joist only reads, so give one such statement."
                .formatted(Phrases.quoted(sql)));
      }
      return new Query(sql.stripTrailing().replaceFirst(";\\z", ""));
    }

    @Override
    public String describe() {
      return "the query";
    }

    /** The line break ends a comment on its last line. */
    @Override
    public String from() {
      return "(" + selectAll + "\n) q";
    }

    /**
     * Returns it as a subquery. If both this and the query itself are valid SQL, then the query is
     * one statement that gives rows, and closes no parenthesis but its own.
     */
    String nested() {
      return "SELECT * FROM " + from();
    }
  }
}
