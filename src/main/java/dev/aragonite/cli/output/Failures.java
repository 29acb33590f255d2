package dev.aragonite.cli.output;

import com.google.common.base.Throwables;
import dev.aragonite.diagnostic.Passwords;
import java.io.IOException;
import java.sql.SQLException;

/** Puts a failure into words for a user: its cause, without a stack trace or a password. */
public final class Failures {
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
    if (chosen instanceof NumberFormatException) {
      return "a value is not a number of its type. " + chosen.getMessage();
    } else if (chosen instanceof ClassNotFoundException) {
      return "class '" + chosen.getMessage() + "' not found";
    }
    return Passwords.hide(chosen.getMessage() == null ? chosen.toString() : chosen.getMessage());
  }
}
