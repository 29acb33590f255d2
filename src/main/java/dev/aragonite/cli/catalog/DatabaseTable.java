package dev.aragonite.cli.catalog;

import java.util.List;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.schema.ColumnStrategy;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql2rel.InitializerContext;
import org.apache.calcite.sql2rel.InitializerExpressionFactory;
import org.apache.calcite.sql2rel.NullInitializerExpressionFactory;
import org.jspecify.annotations.Nullable;

/**
 * A table described by a database. Unlike Calcite's JDBC table it knows which columns have
 * defaults, so an INSERT that leaves those out is found valid.
 */
abstract class DatabaseTable extends AbstractTable {
  /** Stands for a default that the database computes. The command line never runs an INSERT. */
  private static final SqlOperator DATABASE_DEFAULT = SqlStdOperatorTable.DEFAULT;

  abstract List<DatabaseColumn> columns();

  @Override
  public final RelDataType getRowType(RelDataTypeFactory types) {
    RelDataTypeFactory.Builder row = types.builder();
    columns().forEach(column -> row.add(column.name(), column.type(types)));
    return row.build();
  }

  @Override
  public <C> @Nullable C unwrap(Class<C> wanted) {
    return wanted == InitializerExpressionFactory.class
        ? wanted.cast(new Defaults())
        : super.unwrap(wanted);
  }

  private final class Defaults extends NullInitializerExpressionFactory {
    @Override
    public ColumnStrategy generationStrategy(RelOptTable table, int column) {
      return columns().get(column).strategy();
    }

    @Override
    public RexNode newColumnDefaultValue(
        RelOptTable table, int column, InitializerContext context) {
      if (generationStrategy(table, column) != ColumnStrategy.DEFAULT) {
        return super.newColumnDefaultValue(table, column, context);
      }
      RelDataType type = table.getRowType().getFieldList().get(column).getType();
      return context.getRexBuilder().makeCall(type, DATABASE_DEFAULT, List.of());
    }
  }
}
