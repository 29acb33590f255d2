package dev.aragonite.dsl;

import java.sql.SQLException;
import org.apiguardian.api.API;

/** A dataset's query failed as it ran, or the connection is closed. */
@API(status = API.Status.STABLE)
public final class DatasetException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  DatasetException(SQLException cause) {
    super(cause.getMessage(), cause);
  }
}
