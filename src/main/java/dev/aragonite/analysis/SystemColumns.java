package dev.aragonite.analysis;

import org.apache.calcite.plan.RelOptTable;
import org.apiguardian.api.API;

/**
 * Tells which columns of a table are the engine's own, such as a row's key or version. They are
 * reached only by name: {@code *}, NATURAL JOIN, a list of column aliases and an INSERT without a
 * column list all leave them out.
 */
@FunctionalInterface
@API(status = API.Status.STABLE)
public interface SystemColumns {
  SystemColumns NONE = (table, column) -> false;

  boolean includes(RelOptTable table, String column);
}
