package dev.aragonite.engine.operator;

import dev.aragonite.calcite.rewrite.Plans;
import dev.aragonite.engine.codegen.RowFormats;
import java.util.List;
import org.apache.calcite.adapter.enumerable.EnumerableConvention;
import org.apache.calcite.adapter.enumerable.EnumerableIntersect;
import org.apache.calcite.adapter.enumerable.EnumerableMinus;
import org.apache.calcite.adapter.enumerable.EnumerableUnion;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** UNION, INTERSECT and EXCEPT, over inputs whose rows have the same Java form. */
final class SetOperations {
  private SetOperations() {}

  static boolean isOrdinary(SetOp operation) {
    return operation.getConvention() == Convention.NONE
        || operation.getClass() == EnumerableUnion.class
        || operation instanceof EnumerableIntersect
        || operation instanceof EnumerableMinus;
  }

  static RelNode convert(SetOp operation) {
    List<RelNode> inputs =
        operation.getInputs().stream().map(i -> conform(i, operation.getRowType())).toList();
    RelOptCluster cluster = operation.getCluster();
    RelTraitSet traits = cluster.traitSetOf(EnumerableConvention.INSTANCE);
    return switch (operation.kind) {
      case INTERSECT -> new EnumerableIntersect(cluster, traits, inputs, operation.all);
      case EXCEPT -> new EnumerableMinus(cluster, traits, inputs, operation.all);
      default -> new EnumerableUnion(cluster, traits, inputs, operation.all);
    };
  }

  /**
   * The operators compare and pass on rows as they come, so each input must make the same classes.
   */
  static RelNode conform(RelNode input, RelDataType rowType) {
    RexBuilder rexBuilder = input.getCluster().getRexBuilder();
    List<RexNode> columns = Plans.columns(input);
    for (RelDataTypeField field : rowType.getFieldList()) {
      RexNode column = columns.get(field.getIndex());
      if (differs(column.getType(), field.getType(), rexBuilder.getTypeFactory())) {
        columns.set(field.getIndex(), rexBuilder.makeAbstractCast(field.getType(), column, false));
      }
    }
    return Calcs.project(input, columns);
  }

  private static boolean differs(RelDataType actual, RelDataType wanted, RelDataTypeFactory types) {
    if (SqlTypeUtil.isDecimal(actual) && SqlTypeUtil.isDecimal(wanted)) {
      return actual.getScale() != wanted.getScale();
    }
    return !wanted.isStruct()
        && wanted.getSqlTypeName() != SqlTypeName.ANY
        && !RowFormats.sameJavaClass(types, actual, wanted);
  }
}
