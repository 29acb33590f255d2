package dev.aragonite.calcite.map;

import com.google.common.collect.ImmutableList;
import dev.aragonite.calcite.typing.UnlikeNumbers;
import dev.aragonite.expression.ExprId;
import dev.aragonite.expression.Expression;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.Subquery;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/** Maps a subquery expression to a RexSubQuery. */
final class SubqueryMapper {
  private SubqueryMapper() {}

  static RexNode map(Subquery subquery, OperatorInputs owner, RelMapper mapper) {
    Map<ExprId, RexNode> outerValues = new HashMap<>();
    List<Expression> arguments = subquery.outerValues();
    for (int i = 0; i < arguments.size(); i++) {
      outerValues.put(subquery.parameters().get(i), owner.correlated(arguments.get(i)));
    }
    ImmutableList<RexNode> operands =
        ImmutableList.copyOf(
            mapper.expressions().mapOperands(subquery, subquery.operands(), owner));
    RelNode rel = mapper.withOuterValues(outerValues, () -> rowsOf(subquery, mapper));
    return switch (subquery.form()) {
      case SCALAR -> RexSubQuery.scalar(rel);
      case EXISTS -> RexSubQuery.exists(rel);
      case UNIQUE -> RexSubQuery.unique(rel);
      case IN -> in(rel, operands);
      case SOME -> RexSubQuery.some(rel, operands, SqlStdOperatorTable.some(subquery.comparison()));
      case ARRAY -> RexSubQuery.array(rel);
      case MAP -> RexSubQuery.map(rel);
      case MULTISET -> RexSubQuery.multiset(rel);
      case CURSOR -> throw new AssertionError("Analysis refuses a CURSOR that is a value");
    };
  }

  /** Numbers of unlike types, for which the host has no common one, are matched by two keys. */
  private static RexNode in(RelNode rel, ImmutableList<RexNode> operands) {
    RexBuilder builder = rel.getCluster().getRexBuilder();
    UnlikeNumbers numbers = new UnlikeNumbers(builder);
    ImmutableList.Builder<RexNode> keys = ImmutableList.builder();
    List<RexNode> columns = new ArrayList<>();
    for (int i = 0; i < operands.size(); i++) {
      RexNode operand = operands.get(i);
      RexNode column = builder.makeInputRef(rel, i);
      if (numbers.lackCommonType(operand, column)) {
        keys.addAll(numbers.keys(operand, column));
        columns.addAll(numbers.keys(column, operand));
      } else {
        keys.add(operand);
        columns.add(column);
      }
    }
    return RexSubQuery.in(
        columns.size() == operands.size()
            ? rel
            : LogicalProject.create(rel, List.of(), columns, (List<String>) null, Set.of()),
        keys.build());
  }

  private static RelNode rowsOf(Subquery subquery, RelMapper mapper) {
    LogicalPlan plan = subquery.plan();
    return switch (subquery.form()) {
      case EXISTS -> mapper.map(plan instanceof Project project ? project.child() : plan);
      case ARRAY, MAP -> mapper.mapOrdered(plan);
      default -> mapper.map(plan);
    };
  }
}
