package dev.aragonite.plan;

import dev.aragonite.tree.NodeKind;
import java.util.List;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.schema.CustomColumnResolvingTable;
import org.apache.calcite.schema.Table;
import org.apache.calcite.sql.SqlAccessEnum;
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
    RelDataType rowType = table.getRowType();
    Table source = table.unwrap(Table.class);
    SqlValidatorTable validated = table instanceof SqlValidatorTable known ? known : null;
    boolean guarded =
        table.unwrap(SemanticTable.class) != null
            || (validated != null
                && !validated.getAllowedAccess().allowsAccess(SqlAccessEnum.SELECT));
    boolean implicitNames = source instanceof CustomColumnResolvingTable;
    List<RelDataTypeField> fields = rowType.getFieldList();
    for (int i = 0; i < fields.size(); i++) {
      guarded |= source != null && source.isRolledUp(fields.get(i).getName());
      implicitNames |= ImplicitNames.mayPeekInto(fields.get(i).getType());
    }
    boolean stream = validated != null && validated.supportsModality(SqlModality.STREAM);
    return (stream ? NodeKind.STREAM.bit() : 0)
        | (guarded ? NodeKind.GUARDED_TABLE.bit() : 0)
        | (implicitNames ? NodeKind.IMPLICIT_NAMES.bit() : 0)
        | (rowType.isDynamicStruct() ? NodeKind.DYNAMIC_TABLE.bit() : 0);
  }
}
