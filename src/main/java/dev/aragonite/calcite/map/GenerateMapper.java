package dev.aragonite.calcite.map;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.aragonite.calcite.runtime.ClosureBuilder;
import dev.aragonite.calcite.runtime.Generators;
import dev.aragonite.calcite.runtime.RuntimeFunction;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.builtin.Generator;
import dev.aragonite.plan.from.Generate;
import dev.aragonite.tree.Nodes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Uncollect;
import org.apache.calcite.rel.logical.LogicalCorrelate;
import org.apache.calcite.rel.logical.LogicalValues;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Maps a Generate: the generator's rows are computed as an array, which is unnested beside each
 * row.
 */
final class GenerateMapper {
  private GenerateMapper() {}

  static RelNode map(Generate generate, RelMapper mapper) {
    RexBuilder rex = mapper.rexBuilder();
    OperatorInputs inputs = mapper.inputsOf(generate.child());
    List<Attribute> passed = generate.child().output();
    List<RexNode> values = new ArrayList<>(Lists.transform(passed, inputs::rex));
    List<String> names = new ArrayList<>(Lists.transform(passed, Attribute::name));
    RelNode withRows =
        ProjectMapper.create(
            inputs.rel(),
            Nodes.concat(values, List.of(rows(generate, inputs, mapper))),
            Nodes.concat(names, List.of("$rows")),
            inputs.variables());
    RelNode expanded = passed.isEmpty() ? unnest(withRows) : correlate(withRows, mapper);
    RexNode row = rex.makeInputRef(expanded, expanded.getRowType().getFieldCount() - 1);
    for (Attribute column : generate.appended()) {
      values.add(column(generate, row, values.size() - passed.size(), rex));
      names.add(column.name());
    }
    return ProjectMapper.create(expanded, values, names, Set.of());
  }

  /** {@code inline} is {@code explode}, and then the fields of the one value. */
  private static RexNode rows(Generate generate, OperatorInputs inputs, RelMapper mapper) {
    RexBuilder rex = mapper.rexBuilder();
    RelDataType type = rex.getTypeFactory().createArrayType(mapper.types().of(SqlTypeName.ANY), -1);
    RexNode width = BuiltinMapper.integer(rex, generate.appended().size());
    List<RexNode> operands = new ArrayList<>(Lists.transform(generate.expressions(), inputs::rex));
    if (generate.form() == Generator.Form.STACK) {
      operands.add(0, width);
    }
    Generator.Form form =
        generate.form() == Generator.Form.INLINE ? Generator.Form.EXPLODE : generate.form();
    RexNode rows = RuntimeFunction.call(rex, Generators.class, form.name(), type, operands);
    return generate.isOuter()
        ? RuntimeFunction.call(rex, Generators.class, "OUTER", type, List.of(rows, width))
        : rows;
  }

  private static RexNode column(Generate generate, RexNode row, int position, RexBuilder rex) {
    RelDataType type = generate.appended().get(position).dataType();
    if (generate.form() != Generator.Form.INLINE) {
      return ClosureBuilder.valueAt(rex, row, position, type);
    }
    RelDataType element =
        requireNonNull(generate.expressions().get(0).dataType().getComponentType());
    RelDataType struct =
        generate.isOuter()
            ? rex.getTypeFactory().createTypeWithNullability(element, true)
            : element;
    RexNode field = rex.makeFieldAccess(ClosureBuilder.valueAt(rex, row, 0, struct), position);
    return field.getType().equals(type) ? field : rex.makeAbstractCast(type, field, false);
  }

  private static RelNode correlate(RelNode left, RelMapper mapper) {
    RexBuilder rex = mapper.rexBuilder();
    int last = left.getRowType().getFieldCount() - 1;
    CorrelationId id = mapper.newVariable();
    RexNode rows = rex.makeFieldAccess(rex.makeCorrel(left.getRowType(), id), last);
    RelNode right =
        unnest(
            ProjectMapper.create(
                LogicalValues.createOneRow(mapper.cluster()),
                List.of(rows),
                List.of("$row"),
                Set.of()));
    return LogicalCorrelate.create(
        left, right, List.of(), id, ImmutableBitSet.of(last), JoinRelType.INNER);
  }

  private static RelNode unnest(RelNode arrays) {
    return Uncollect.create(
        arrays.getCluster().traitSetOf(Convention.NONE), arrays, false, List.of());
  }
}
