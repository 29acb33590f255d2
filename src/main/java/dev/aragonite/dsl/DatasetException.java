package dev.aragonite.dsl;

import java.sql.SQLException;

/** A dataset's query failed as it ran, or the connection is closed. */
public final class DatasetException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  DatasetException(SQLException cause) {
    super(cause.getMessage(), cause);
  }
}
