package dev.aragonite.diagnostic;

import dev.aragonite.tree.Origin;
import java.util.List;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/**
 * One error or warning.
 *
 * @param help how to mend it, where that is known
 */
@API(status = API.Status.STABLE)
public record Diagnostic(
    ErrorClass errorClass, String message, Origin origin, @Nullable String help) {
  public String sqlState() {
    return errorClass.sqlState();
  }

  public Diagnostic withHelp(@Nullable String newHelp) {
    return new Diagnostic(errorClass, message, origin, newHelp);
  }

  public Diagnostic withMessage(String newMessage) {
    return new Diagnostic(errorClass, newMessage, origin, help);
  }

  public Diagnostic withOrigin(Origin newOrigin) {
    return new Diagnostic(errorClass, message, newOrigin, help);
  }

  public AnalysisException toException() {
    return new AnalysisException(List.of(this));
  }

  /** The diagnostic in one line. */
  @Override
  public String toString() {
    boolean placed = origin.isKnown() || origin.view() != null;
    return "["
        + errorClass
        + "] "
        + message
        + (placed ? " at " + origin : "")
        + (help == null ? "" : ". " + help);
  }
}
