package dev.aragonite.calcite.map;

import dev.aragonite.plan.write.TableWrite;
import java.util.List;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.prepare.Prepare;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableModify;
import org.apache.calcite.rel.logical.LogicalTableModify;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.schema.ModifiableTable;
import org.apache.calcite.schema.Table;
import org.apache.calcite.util.Util;

/** Maps INSERT, UPDATE, DELETE and MERGE. */
final class WriteMapper {
  private WriteMapper() {}

  static RelNode map(TableWrite write, RelMapper mapper) {
    RelOptTable table = write.table();
    Prepare.CatalogReader catalog = mapper.config().catalog();
    mapper.expressions().meet(table);
    TableModify.Operation operation = TableModify.Operation.valueOf(write.operation().name());
    // A database draws its serial numbers in the order of the rows.
    boolean ordered =
        operation == TableModify.Operation.INSERT
            && table.unwrap(ImplicitCasts.Wanted.class) != null;
    RelNode rows = mapper.mapOrdered(write.child(), ordered);
    List<String> updated =
        operation == TableModify.Operation.UPDATE || operation == TableModify.Operation.MERGE
            ? write.updatedColumns()
            : null;
    List<RexNode> values =
        operation != TableModify.Operation.UPDATE
            ? null
            : Util.last(rows.getRowType().getFieldList(), write.updatedColumns().size()).stream()
                .<RexNode>map(field -> new RexInputRef(field.getIndex(), field.getType()))
                .toList();
    // Calcite lets a table make the node for an INSERT alone, and adapters count on that.
    return operation == TableModify.Operation.INSERT
            && table.unwrap(Table.class) instanceof ModifiableTable modifiable
        ? modifiable.toModificationRel(
            mapper.cluster(), table, catalog, rows, operation, null, null, false)
        : LogicalTableModify.create(table, catalog, rows, operation, updated, values, false);
  }
}
