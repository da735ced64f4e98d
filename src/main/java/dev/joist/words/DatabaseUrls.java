package dev.joist.words;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells the URL of a database from a path, and finds a password in one. */
public final class DatabaseUrls {
  /** What is said of a URL that holds a password. It must not quote the URL. */
  public static final String PASSWORD_REFUSAL =
      "A database's URL holds a password, which plans and reports would show. Leave it out, and give it in PGPASSWORD, .pgpass, MYSQL_PWD or JOIST_DB_PASSWORD.";

  private static final List<String> SCHEMES =
      List.of("postgresql://", "postgres://", "mysql://", "mariadb://", "jdbc:");

  private DatabaseUrls() {}

  public static boolean isUrl(String path) {
    for (String scheme : SCHEMES) {
      if (path.regionMatches(true, 0, scheme, 0, scheme.length())) {
        return true;
      }
    }
    return false;
  }

  /** Returns whether a text is such a URL with a password, or is {@code NAME=} and then one. */
  public static boolean holdsPassword(String text) {
    return text.indexOf(':') >= 0 && Passwords.areIn(text);
  }

  /** A class of its own, so that a command with only plain paths compiles no pattern. */
  private static final class Passwords {
    /** It also takes the schemes that other tools use, as those would be quoted in an error. */
    private static final Pattern URL =
        Pattern.compile(
            "(?is)(?:[\\w.-]+=){0,2}(jdbc:.*|(?:postgres|mysql|mariadb|mssql|sqlserver|oracle|redshift)[\\w+]*://.*)");

    /** A user's name may hold an at sign, which then ends no password. */
    private static final Pattern USER = Pattern.compile("(?i)[?&;]user(?:name)?=[^&;]*");

    private static final Pattern PASSWORD =
        Pattern.compile(
            "(?is)//(?:\\[[^\\]]*\\]|[^:/\\[])*:.*@"
                + "|^jdbc:oracle:\\w+:[^@/]*/[^@]+@"
                + "|(?:pass(?:word|wd|phrase)?|pwd|secret|token|(?:access|account|api|private|secret)_?key)\\d?\\s*=");

    static boolean areIn(String text) {
      Matcher url = URL.matcher(text);
      return url.matches() && PASSWORD.matcher(USER.matcher(url.group(1)).replaceAll("")).find();
    }
  }
}
