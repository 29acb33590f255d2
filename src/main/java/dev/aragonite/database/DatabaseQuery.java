package dev.aragonite.database;

import dev.aragonite.database.sql.QueryWriter;
import dev.aragonite.database.sql.SourceTable;
import dev.aragonite.database.sql.SqlText;
import dev.aragonite.engine.codegen.RowSource;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.adapter.enumerable.EnumerableConvention;
import org.apache.calcite.adapter.enumerable.EnumerableRel;
import org.apache.calcite.adapter.enumerable.EnumerableRelImplementor;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.runtime.Hook;
import org.apache.calcite.sql.SqlExplainLevel;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** A part of a plan that a database runs as one query. */
final class DatabaseQuery extends AbstractRelNode implements EnumerableRel {
  private final SourceTable source;
  private final SqlText text;
  private final List<ColumnReader> readers = new ArrayList<>();

  /**
   * Writes the query, or throws {@code Unsendable}.
   *
   * @param source any table of the database
   * @param carried the columns that reach the result with nothing computed from them
   */
  DatabaseQuery(RelNode plan, SourceTable source, ImmutableBitSet carried) {
    super(plan.getCluster(), plan.getCluster().traitSetOf(EnumerableConvention.INSTANCE));
    QueryWriter.Written written = QueryWriter.write(plan, source);
    this.source = source;
    this.text = written.text();
    RelDataTypeFactory types = getCluster().getTypeFactory();
    RelDataType any = types.createTypeWithNullability(types.createSqlType(SqlTypeName.ANY), true);
    RelDataTypeFactory.Builder row = types.builder();
    for (RelDataTypeField field : plan.getRowType().getFieldList()) {
      int i = field.getIndex();
      ColumnReader reader =
          new ColumnReader(field, source.dialect(), carried.get(i), written.digits().get(i));
      readers.add(reader);
      row.add(field.getName(), reader.mayGiveTemporal() ? any : field.getType());
    }
    this.rowType = row.build();
  }

  /** The number tells apart two queries of one text for different databases or parameters. */
  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return writer
        .item("sql", text.sql())
        .itemIf("id", id, writer.getDetailLevel() == SqlExplainLevel.DIGEST_ATTRIBUTES);
  }

  @Override
  public Result implement(EnumerableRelImplementor implementor, Prefer prefer) {
    Hook.QUERY_PLAN.run(text.sql());
    return RowSource.implement(
        implementor,
        getRowType(),
        context ->
            source
                .database()
                .rows(
                    context,
                    text.sql(),
                    JdbcValues.binder(text, source.dialect(), context),
                    this::read));
  }

  @SuppressWarnings("NullAway") // A row of one column is its bare value, which may be null.
  private Object read(ResultSet row) throws SQLException {
    if (readers.size() == 1) {
      return readers.get(0).read(row);
    }
    @Nullable Object[] values = new Object[readers.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = readers.get(i).read(row);
    }
    return values;
  }
}
