package dev.aragonite.cli.input;

/** The command cannot start or go on: an option, a file or the catalog is at fault, not the SQL. */
public final class MisuseException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public MisuseException(String message) {
    super(message);
  }
}
