package dev.aragonite.calcite.map;

import dev.aragonite.calcite.rewrite.aggregate.GroupingSets;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.CallModifiers;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.ExpressionIndex;
import dev.aragonite.expression.GeneratedNames;
import dev.aragonite.expression.NamedExpression;
import dev.aragonite.expression.SortOrder;
import dev.aragonite.expression.aggregate.AggregateCall;
import dev.aragonite.expression.unresolved.CallClause;
import dev.aragonite.plan.Aggregate;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.util.ImmutableBitSet;

/** Maps an aggregate: a projection of its keys and operands, and the grouping of that. */
final class AggregateMapper {
  private final Aggregate aggregate;

  private final OperatorInputs inputs;
  private final ExpressionIndex sources = new ExpressionIndex();
  private final List<RexNode> values = new ArrayList<>();
  private final List<String> names = new ArrayList<>();

  AggregateMapper(Aggregate aggregate, RelMapper mapper) {
    this.aggregate = aggregate;

    this.inputs = mapper.inputsOf(aggregate.child());
  }

  RelNode map() {
    for (Expression key : aggregate.keys()) {
      add(key);
    }
    List<org.apache.calcite.rel.core.AggregateCall> calls = new ArrayList<>();
    for (Expression call : aggregate.calls()) {
      calls.add(call((Alias) call));
    }
    RelNode input =
        values.isEmpty()
            ? inputs.rel()
            : ProjectMapper.create(inputs.rel(), values, names, inputs.variables());
    return GroupingSets.aggregate(
        input, ImmutableBitSet.range(aggregate.keys().size()), aggregate.groupingSets(), calls);
  }

  private int add(Expression source) {
    values.add(inputs.rex(source));
    names.add(
        source instanceof NamedExpression named ? named.name() : GeneratedNames.at(names.size()));
    return sources.add(Alias.strip(source));
  }

  private int positionOf(Expression operand) {
    int position = sources.indexOf(operand);
    return position >= 0 ? position : add(operand);
  }

  private org.apache.calcite.rel.core.AggregateCall call(Alias alias) {
    AggregateCall call = (AggregateCall) alias.child();
    List<Integer> arguments = new ArrayList<>(2);
    List<RelFieldCollation> order = new ArrayList<>(0);
    ImmutableBitSet distinctKeys = null;
    int filter = -1;
    for (Expression operand : call.children()) {
      if (!(operand instanceof CallClause clause)) {
        arguments.add(positionOf(operand));
      } else if (clause.role() == CallClause.Role.FILTER) {
        filter = positionOf(clause.child());
      } else if (clause.child() instanceof SortOrder key) {
        int position = positionOf(key.child());
        if (order.stream().noneMatch(earlier -> earlier.getFieldIndex() == position)) {
          order.add(SortMapper.collation(position, key));
        }
      } else {
        distinctKeys =
            (distinctKeys == null ? ImmutableBitSet.of() : distinctKeys)
                .set(positionOf(clause.child()));
      }
    }
    CallModifiers modifiers = call.modifiers();
    return org.apache.calcite.rel.core.AggregateCall.create(
        SqlParserPos.ZERO,
        call.function(),
        modifiers.distinct(),
        modifiers.approximate(),
        Boolean.TRUE.equals(modifiers.ignoreNulls()),
        List.of(),
        arguments,
        filter,
        distinctKeys,
        order.isEmpty() ? RelCollations.EMPTY : RelCollations.of(order),
        call.dataType(),
        alias.name());
  }
}
