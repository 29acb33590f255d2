package dev.aragonite.plan;

import dev.aragonite.expression.Types;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import java.util.Collections;
import java.util.List;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rel.type.DynamicRecordType;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.schema.ColumnStrategy;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql2rel.InitializerExpressionFactory;

/** The rows of one of the host's tables. */
public final class TableScan extends RelationLeaf {
  private final RelOptTable table;

  public TableScan(Origin origin, RelOptTable table, Types types) {
    this(
        origin,
        table,
        rowTypeOf(table, types),
        types,
        (hasVirtualColumns(table) ? NodeKind.VIRTUAL_COLUMN.bit() : 0) | TableKinds.of(table));
  }

  private TableScan(
      Origin origin, RelOptTable table, RelDataType rowType, Types types, long ownKinds) {
    super(origin, table.getQualifiedName(), rowType, types, ownKinds);
    this.table = table;
  }

  /** A table that takes any column name has a wildcard, after the columns whose types it knows. */
  private static RelDataType rowTypeOf(RelOptTable table, Types types) {
    RelDataType rowType = table.getRowType();
    if (!rowType.isDynamicStruct()) {
      return rowType;
    }
    return types
        .factory()
        .builder()
        .addAll(
            rowType.getFieldList().stream()
                .filter(
                    field ->
                        field.getType().getSqlTypeName() != SqlTypeName.ANY
                            && !field.isDynamicStar())
                .toList())
        .add(DynamicRecordType.DYNAMIC_STAR_PREFIX, SqlTypeName.DYNAMIC_STAR)
        .nullable(true)
        .build();
  }

  /** A scan, under fresh ids, of some columns of a table that takes any column name. */
  public TableScan withDynamicColumns(List<String> names) {
    RelDataType any = types().withNullability(types().of(SqlTypeName.ANY), true);
    return new TableScan(
        origin(),
        table,
        types().factory().createStructType(Collections.nCopies(names.size(), any), names),
        types(),
        localKinds());
  }

  private static boolean hasVirtualColumns(RelOptTable table) {
    return table.unwrap(InitializerExpressionFactory.class) != null
        && table.getColumnStrategies().contains(ColumnStrategy.VIRTUAL);
  }

  /** A scan, under fresh ids, of the columns that the table stores. */
  public TableScan withoutVirtualColumns() {
    List<ColumnStrategy> strategies = table.getColumnStrategies();
    RelDataType stored =
        types()
            .factory()
            .createStructType(
                table.getRowType().getFieldList().stream()
                    .filter(field -> strategies.get(field.getIndex()) != ColumnStrategy.VIRTUAL)
                    .toList());
    return new TableScan(origin(), table, stored, types(), 0);
  }

  public RelOptTable table() {
    return table;
  }

  @Override
  public TableScan newInstance() {
    return new TableScan(origin(), table, rowType(), types(), localKinds());
  }

  @Override
  public Statistics statistics() {
    return Statistics.of(table.getRowCount(), output().size());
  }
}
