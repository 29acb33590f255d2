package dev.aragonite.engine.operator;

import dev.aragonite.calcite.compat.LaterFeatures;
import dev.aragonite.engine.codegen.RowFormats;
import dev.aragonite.engine.codegen.RowSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.calcite.adapter.enumerable.EnumerableConvention;
import org.apache.calcite.adapter.enumerable.EnumerableRel;
import org.apache.calcite.adapter.enumerable.EnumerableRelImplementor;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.linq4j.tree.Primitive;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/**
 * Literal rows that are kept as data. Calcite's operator writes each as code, of which a method
 * holds little.
 */
final class EnumerableManyValues extends Values implements EnumerableRel {
  private static final int MOST_CELLS_AS_CODE = 200;

  EnumerableManyValues(Values values) {
    super(
        values.getCluster(),
        values.getRowType(),
        values.getTuples(),
        values.getCluster().traitSetOf(EnumerableConvention.INSTANCE));
  }

  static boolean suits(Values values) {
    return (long) values.getTuples().size() * values.getRowType().getFieldCount()
            > MOST_CELLS_AS_CODE
        && values.getRowType().getFieldList().stream()
            .map(RelDataTypeField::getType)
            .allMatch(
                type ->
                    SqlTypeUtil.isNumeric(type)
                        ? !LaterFeatures.UNSIGNED_TYPES.contains(type.getSqlTypeName())
                        : SqlTypeUtil.isString(type)
                            || SqlTypeUtil.isBoolean(type)
                            || SqlTypeUtil.isDatetime(type)
                            || SqlTypeUtil.isNull(type));
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return this;
  }

  @Override
  public Result implement(EnumerableRelImplementor implementor, Prefer prefer) {
    List<Class<?>> classes =
        getRowType().getFieldList().stream()
            .<Class<?>>map(
                field ->
                    (Class<?>)
                        Primitive.box(implementor.getTypeFactory().getJavaClass(field.getType())))
            .toList();
    List<@Nullable Object[]> rows = new ArrayList<>(tuples.size());
    for (List<RexLiteral> tuple : tuples) {
      @Nullable Object[] row = new Object[tuple.size()];
      Arrays.setAll(row, i -> tuple.get(i).getValueAs(classes.get(i)));
      rows.add(row);
    }
    Enumerable<?> source = RowFormats.fromArrays(Linq4j.asEnumerable(rows), getRowType());
    return RowSource.implement(implementor, getRowType(), context -> source);
  }
}
