package dev.aragonite.plan;

import dev.aragonite.tree.NodeKind;
import java.util.List;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.schema.Table;
import org.apache.calcite.sql.validate.SemanticTable;
import org.apache.calcite.sql.validate.SqlModality;
import org.apache.calcite.sql.validate.SqlValidatorTable;

/**
 * The {@link NodeKind} bits of a scan, which let ordinary tables pass by the checks for special
 * ones.
 */
final class TableKinds {
  private TableKinds() {}

  static long of(RelOptTable table) {
    long kinds = 0;
    if (table instanceof SqlValidatorTable validated
        && validated.supportsModality(SqlModality.STREAM)) {
      kinds |= NodeKind.STREAM.bit();
    }
    if (table.unwrap(SemanticTable.class) != null || hasRolledUpColumn(table)) {
      kinds |= NodeKind.GUARDED_TABLE.bit();
    }
    return kinds;
  }

  private static boolean hasRolledUpColumn(RelOptTable table) {
    Table source = table.unwrap(Table.class);
    List<RelDataTypeField> fields = table.getRowType().getFieldList();
    for (int i = 0; source != null && i < fields.size(); i++) {
      if (source.isRolledUp(fields.get(i).getName())) {
        return true;
      }
    }
    return false;
  }
}
