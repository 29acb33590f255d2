package dev.aragonite.plan;

import dev.aragonite.expression.Types;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rel.type.DynamicRecordType;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.schema.ColumnStrategy;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql2rel.InitializerExpressionFactory;
import org.apiguardian.api.API;

/** The rows of one of the host's tables. */
@API(status = API.Status.STABLE)
public final class TableScan extends RelationLeaf {
  private final RelOptTable table;
  private final String variant;
  private final Set<String> systemColumns;

  public TableScan(Origin origin, RelOptTable table, Types types) {
    this(origin, table, "", types);
  }

  /**
   * Makes a scan.
   *
   * @param variant what tells the table from others of its name, such as a macro's arguments
   */
  public TableScan(Origin origin, RelOptTable table, String variant, Types types) {
    this(
        origin,
        table,
        variant,
        Set.of(),
        rowTypeOf(table, types),
        types,
        (hasVirtualColumns(table) ? NodeKind.VIRTUAL_COLUMN.bit() : 0) | TableKinds.of(table));
  }

  private TableScan(
      Origin origin,
      RelOptTable table,
      String variant,
      Set<String> systemColumns,
      RelDataType rowType,
      Types types,
      long ownKinds) {
    super(origin, table.getQualifiedName(), rowType, types, ownKinds);
    this.table = table;
    this.variant = variant;
    this.systemColumns = systemColumns;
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
        names.toString(),
        systemColumns,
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
    return new TableScan(origin(), table, variant, systemColumns, stored, types(), 0);
  }

  public RelOptTable table() {
    return table;
  }

  @Override
  public TableScan newInstance() {
    return new TableScan(origin(), table, variant, systemColumns, rowType(), types(), localKinds());
  }

  /** This scan under fresh ids, with columns that only their names reach. */
  public TableScan withSystemColumns(Set<String> names) {
    return new TableScan(origin(), table, variant, names, rowType(), types(), localKinds());
  }

  public Set<String> systemColumns() {
    return systemColumns;
  }

  @Override
  protected void printArguments(TreePrinter out) {
    super.printArguments(out);
    if (out.style() == TreePrinter.Style.CANONICAL) {
      out.add(variant);
    }
  }

  @Override
  public Statistics statistics() {
    return Statistics.of(table.getRowCount(), output().size());
  }
}
