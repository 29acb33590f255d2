package dev.aragonite.calcite.map;

import com.google.common.collect.ImmutableList;
import dev.aragonite.expression.Expression;
import dev.aragonite.plan.OneRowRelation;
import dev.aragonite.plan.Values;
import dev.aragonite.plan.from.Unnest;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.avatica.util.Spaces;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Uncollect;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rel.logical.LogicalValues;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.NlsString;
import org.jspecify.annotations.Nullable;

/** Maps the operators that make rows out of expressions alone. */
final class ValuesMapper {
  private ValuesMapper() {}

  /** Each run of rows of literals is one Values; any other row is a projection. */
  static RelNode values(Values values, RelMapper mapper) {
    RelDataType rowType = values.schema(mapper.types());
    List<RelNode> parts = new ArrayList<>();
    List<ImmutableList<RexLiteral>> literalRows = new ArrayList<>();
    OperatorInputs nothing = mapper.inputsOf(new OneRowRelation(values.origin()));
    for (List<Expression> row : values.rows()) {
      List<RexNode> cells = new ArrayList<>(row.size());
      ImmutableList.Builder<RexLiteral> literals =
          ImmutableList.builderWithExpectedSize(row.size());
      for (Expression cell : row) {
        RexNode value = nothing.rex(cell);
        cells.add(value);
        RexLiteral literal = asLiteral(value, mapper.rexBuilder());
        if (literal != null) {
          literals.add(literal);
        }
      }
      ImmutableList<RexLiteral> tuple = literals.build();
      if (tuple.size() == row.size()) {
        literalRows.add(tuple);
      } else {
        flush(literalRows, rowType, parts, mapper);
        parts.add(ProjectMapper.create(nothing.rel(), cells, rowType.getFieldNames(), Set.of()));
      }
    }
    flush(literalRows, rowType, parts, mapper);
    return parts.size() == 1 ? parts.get(0) : LogicalUnion.create(parts, true);
  }

  private static void flush(
      List<ImmutableList<RexLiteral>> rows,
      RelDataType rowType,
      List<RelNode> parts,
      RelMapper mapper) {
    if (!rows.isEmpty()) {
      parts.add(LogicalValues.create(mapper.cluster(), rowType, ImmutableList.copyOf(rows)));
      rows.clear();
    }
  }

  /** A literal, which may stand under a cast that only makes it nullable or lengthens a string. */
  private static @Nullable RexLiteral asLiteral(RexNode value, RexBuilder rex) {
    if (value instanceof RexLiteral plain) {
      return plain;
    }
    if (!value.isA(SqlKind.CAST)
        || !(((RexCall) value).getOperands().get(0) instanceof RexLiteral literal)) {
      return null;
    }
    RelDataType type = value.getType();
    if (literal.getValue() instanceof NlsString text
        && SqlTypeUtil.isCharacter(type)
        && (type.getPrecision() < 0 || type.getPrecision() >= text.getValue().length())) {
      return type.getSqlTypeName() == SqlTypeName.CHAR
          ? rex.makeCharLiteral(text.copy(Spaces.padRight(text.getValue(), type.getPrecision())))
          : literal;
    }
    return SqlTypeUtil.equalSansNullability(type, literal.getType()) ? literal : null;
  }

  static RelNode unnest(Unnest unnest, RelMapper mapper) {
    RelNode collections =
        mapper.inputsOf(new OneRowRelation(unnest.origin())).project(unnest.expressions());
    return Uncollect.create(
        mapper.cluster().traitSetOf(Convention.NONE),
        collections,
        unnest.withOrdinality(),
        unnest.itemNames());
  }
}
