package dev.aragonite.database.catalog;

import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.tree.Origin;
import java.util.List;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.schema.ColumnStrategy;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql2rel.InitializerContext;
import org.apache.calcite.sql2rel.InitializerExpressionFactory;
import org.apache.calcite.sql2rel.NullInitializerExpressionFactory;
import org.jspecify.annotations.Nullable;

/**
 * A table that a database describes. A column that a write leaves out is a call of DEFAULT, as only
 * the database knows its default, serial or generated value.
 */
public abstract class DescribedTable extends AbstractTable {
  public abstract List<Column> columns();

  protected abstract boolean hasTriggers();

  @Override
  public final RelDataType getRowType(RelDataTypeFactory types) {
    RelDataTypeFactory.Builder row = types.builder();
    columns().forEach(column -> row.add(column.name(), column.dataType(types)));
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
      RelDataType type = table.getRowType().getFieldList().get(column).getType();
      Column described = columns().get(column);
      // The column's type may be a domain that has a default.
      if (!described.nullable()
          && !described.hasDefault()
          && described.type() != SqlTypeName.ANY
          && !hasTriggers()) {
        throw ErrorClass.NULL_NOT_ALLOWED.at(Origin.NONE, described.name()).toException();
      }
      return context.getRexBuilder().makeCall(type, SqlStdOperatorTable.DEFAULT, List.of());
    }
  }
}
