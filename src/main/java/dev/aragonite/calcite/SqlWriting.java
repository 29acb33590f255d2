package dev.aragonite.calcite;

import com.google.common.base.Throwables;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.tree.Origin;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.rel.rel2sql.RelToSqlConverter;
import org.apache.calcite.sql.SqlDialect;

/** Writes RelNodes as SQL, through Calcite's {@code RelToSqlConverter}. */
final class SqlWriting {
  private SqlWriting() {}

  static String write(RelRoot root, SqlDialect dialect) {
    try {
      return new RelToSqlConverter(dialect)
          .visitRoot(root.project())
          .asStatement()
          .toSqlString(dialect)
          .getSql();
    } catch (RuntimeException | AssertionError e) {
      throw ErrorClass.UNSUPPORTED_FEATURE
          .at(Origin.NONE, "Writing this statement as SQL")
          .withHelp("Calcite says: " + Throwables.getRootCause(e).getMessage())
          .toException();
    }
  }
}
