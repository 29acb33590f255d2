package dev.aragonite.cli.output;

import com.google.common.base.Throwables;
import java.io.IOException;
import java.sql.SQLException;
import java.util.regex.Pattern;

/** Puts a failure into words for a user: its cause, without a stack trace or a password. */
public final class Failures {
  /** Drivers put credentials in URLs in many ways, so all that follows the driver's name goes. */
  private static final Pattern JDBC_URL = Pattern.compile("(jdbc:\\w+:)[^\\s']+");

  private static final Pattern PASSWORD =
      Pattern.compile("(?i)((?:password|pwd)\\s*=\\s*)[^\\s'&;]+");
  private static final Pattern USER_INFO = Pattern.compile("(://[^\\s:/@]*:)\\S+@");

  private Failures() {}

  /** A database's own message says most; failing that, the innermost one does. */
  public static String describe(Throwable failure) {
    Throwable root = Throwables.getRootCause(failure);
    Throwable chosen = root;
    for (Throwable cause : Throwables.getCausalChain(failure)) {
      if (cause instanceof SQLException database
          && database.getSQLState() != null
          && root instanceof IOException) {
        chosen = cause;
      }
    }
    if (chosen instanceof ClassNotFoundException) {
      return "class " + chosen.getMessage() + " not found; name its jar with --classpath";
    }
    return withoutPasswords(chosen.getMessage() == null ? chosen.toString() : chosen.getMessage());
  }

  public static String withoutPasswords(String message) {
    String withoutUrls = JDBC_URL.matcher(message).replaceAll("$1...");
    return USER_INFO
        .matcher(PASSWORD.matcher(withoutUrls).replaceAll("$1***"))
        .replaceAll("$1***@");
  }
}
