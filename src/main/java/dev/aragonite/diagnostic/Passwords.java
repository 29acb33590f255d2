package dev.aragonite.diagnostic;

import java.sql.SQLException;
import java.util.Objects;
import java.util.regex.Pattern;

/** Keeps passwords out of messages. Drivers and pools quote the URLs that they cannot use. */
public final class Passwords {
  /** Drivers put credentials in URLs in many ways, so all that follows the driver's name goes. */
  private static final Pattern JDBC_URL = Pattern.compile("(jdbc:\\w+:)[^\\s']+");

  private static final Pattern PASSWORD =
      Pattern.compile("(?i)((?:password|pwd)\\s*=\\s*)[^\\s'&;]+");
  private static final Pattern USER_INFO = Pattern.compile("(://[^\\s:/@]*:)\\S+@");

  private Passwords() {}

  public static String hide(String message) {
    String withoutUrls = JDBC_URL.matcher(message).replaceAll("$1...");
    return USER_INFO
        .matcher(PASSWORD.matcher(withoutUrls).replaceAll("$1***"))
        .replaceAll("$1***@");
  }

  /** The failure itself, or a likeness of it if its message or a cause's may hold a password. */
  public static Throwable hide(Throwable failure) {
    Throwable cause = failure.getCause() == null ? null : hide(failure.getCause());
    String message = Objects.toString(failure.getMessage(), "");
    String hidden = hide(message);
    if (cause == failure.getCause() && hidden.equals(message)) {
      return failure;
    }
    Throwable likeness =
        failure instanceof SQLException database
            ? new SQLException(hidden, database.getSQLState(), database.getErrorCode(), cause)
            : new RuntimeException(hidden, cause);
    likeness.setStackTrace(failure.getStackTrace());
    return likeness;
  }
}
