package dev.aragonite.database;

import com.google.common.collect.Lists;
import dev.aragonite.engine.write.CollectionChange;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import org.apache.calcite.adapter.enumerable.EnumerableConvention;
import org.apache.calcite.adapter.enumerable.EnumerableRel;
import org.apache.calcite.adapter.enumerable.EnumerableRelImplementor;
import org.apache.calcite.adapter.jdbc.JdbcTable;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableModify;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.runtime.Hook;
import org.apache.calcite.sql.SqlDialect;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * Sends a database rows that were computed elsewhere, in one transaction. Calcite can only insert
 * what the database computes.
 */
public final class JdbcBatchInsert extends TableModify implements EnumerableRel {
  public JdbcBatchInsert(TableModify like, RelNode input) {
    super(
        like.getCluster(),
        like.getCluster().traitSetOf(EnumerableConvention.INSTANCE),
        like.getTable(),
        like.getCatalogReader(),
        input,
        Operation.INSERT,
        null,
        null,
        like.isFlattened());
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new JdbcBatchInsert(this, sole(inputs));
  }

  @Override
  public Result implement(EnumerableRelImplementor implementor, Prefer prefer) {
    JdbcTable target = getTable().unwrapOrThrow(JdbcTable.class);
    SqlDialect dialect = target.jdbcSchema.dialect;
    List<String> columns =
        Lists.transform(getTable().getRowType().getFieldNames(), dialect::quoteIdentifier);
    String sql =
        "INSERT INTO %s (%s) VALUES (%s)"
            .formatted(
                target.tableName().toSqlString(dialect).getSql(),
                String.join(", ", columns),
                String.join(", ", Collections.nCopies(columns.size(), "?")));
    Hook.QUERY_PLAN.run(sql);
    return CollectionChange.implement(
        this,
        implementor,
        rows -> {
          try (Connection connection = target.jdbcSchema.getDataSource().getConnection()) {
            insertAll(connection, sql, rows);
            return (long) rows.size();
          } catch (SQLException e) {
            throw Util.throwAsRuntime(e);
          }
        });
  }

  /** A connection that is in a transaction already leaves its end to whoever began it. */
  private void insertAll(Connection connection, String sql, List<@Nullable Object[]> rows)
      throws SQLException {
    if (!connection.getAutoCommit()) {
      send(connection, sql, rows);
      return;
    }
    connection.setAutoCommit(false);
    try {
      send(connection, sql, rows);
      connection.commit();
    } catch (SQLException | RuntimeException e) {
      connection.rollback();
      throw e;
    } finally {
      connection.setAutoCommit(true);
    }
  }

  private void send(Connection connection, String sql, List<@Nullable Object[]> rows)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (@Nullable Object[] row : rows) {
        for (RelDataTypeField column : getInput().getRowType().getFieldList()) {
          statement.setObject(
              column.getIndex() + 1, JdbcChange.forJdbc(row[column.getIndex()], column.getType()));
        }
        statement.addBatch();
      }
      statement.executeBatch();
    }
  }
}
