package dev.aragonite.calcite;

import com.google.common.base.Throwables;
import dev.aragonite.calcite.optimize.subquery.Subqueries;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.tree.Origin;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.rel2sql.RelToSqlConverter;
import org.apache.calcite.sql.SqlDialect;

/** Writes RelNodes as SQL, through Calcite's {@code RelToSqlConverter}. */
final class SqlWriting {
  private SqlWriting() {}

  /**
   * Writes a statement.
   *
   * @param correlated whether it has outer references. Calcite writes those so that an inner table
   *     may capture them, so they are turned into joins first.
   */
  static String write(RelRoot root, boolean correlated, SqlDialect dialect) {
    RelNode rel = correlated ? Subqueries.unnest(root.project()) : root.project();
    try {
      return new Writer(dialect).visitRoot(rel).asStatement().toSqlString(dialect).getSql();
    } catch (RuntimeException | AssertionError e) {
      throw ErrorClass.UNSUPPORTED_FEATURE
          .at(Origin.NONE, "Writing this statement as SQL")
          .withHelp("Calcite says: " + Throwables.getRootCause(e).getMessage())
          .toException();
    }
  }

  /** Public, as Calcite finds its methods by reflection. */
  public static final class Writer extends RelToSqlConverter {
    Writer(SqlDialect dialect) {
      super(dialect);
    }

    @Override
    public Result visit(Correlate correlate) {
      if (correlate.getJoinType() != JoinRelType.INNER) {
        throw new UnsupportedOperationException("it can only write an inner lateral join");
      }
      return super.visit(correlate);
    }
  }
}
