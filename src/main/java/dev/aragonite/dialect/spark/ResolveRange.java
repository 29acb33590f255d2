package dev.aragonite.dialect.spark;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.calcite.typing.ParsedWords;
import dev.aragonite.dialect.parser.Dialects;
import dev.aragonite.expression.CallModifiers;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.SyntaxOperand;
import dev.aragonite.expression.Types;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.expression.builtin.Generator;
import dev.aragonite.expression.unresolved.UnresolvedAlias;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.OneRowRelation;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.unresolved.UnresolvedTableFunction;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;

/**
 * Writes the table function {@code range} as a generator.
 *
 * <pre>
 * UnresolvedTableFunction range [1, 5]  =>  Project [explode(sequence(1, 4, 1)) AS (id)]
 *                                           +- OneRowRelation
 * </pre>
 */
final class ResolveRange extends AnalyzerRule<UnresolvedTableFunction> {
  ResolveRange() {
    super(UnresolvedTableFunction.class, NodeKind.TABLE_FUNCTION);
  }

  @Override
  protected LogicalPlan apply(UnresolvedTableFunction function, AnalysisContext context) {
    UnresolvedFunction call = function.call();
    int arguments = call.children().size();
    if (!function.children().isEmpty()
        || arguments < 1
        || arguments > 4
        || !String.join(".", call.name()).equalsIgnoreCase("range")) {
      return function;
    }
    return new Project(
        function.origin(),
        List.of(new UnresolvedAlias(range(call, context.types()))),
        new OneRowRelation(function.origin()));
  }

  private static Expression named(Origin origin, String name, Expression... operands) {
    return new UnresolvedFunction(
        origin, List.of(name), null, List.of(operands), CallModifiers.NONE);
  }

  /** The fourth argument, a number of partitions, bears on no result. */
  private static Expression range(UnresolvedFunction call, Types types) {
    Origin at = call.origin();
    List<Expression> given = new ArrayList<>(call.children());
    if (given.size() == 1) {
      given.add(0, Literal.of(0, types));
    }
    given.add(Literal.of(1, types));
    Expression bigint =
        new SyntaxOperand(at, ParsedWords.of(Dialects.SPARK.parseType("bigint")), types);
    List<Expression> whole =
        Nodes.map(
            given, value -> UnresolvedFunction.of(at, SqlStdOperatorTable.CAST, value, bigint));
    Expression start = whole.get(0);
    Expression end = whole.get(1);
    Expression step = whole.get(2);
    Expression zero = Literal.of(0, types);
    List<Expression> branches = new ArrayList<>();
    for (int sign : List.of(1, -1)) {
      SqlOperator beyond =
          sign > 0 ? SqlStdOperatorTable.GREATER_THAN : SqlStdOperatorTable.LESS_THAN;
      branches.add(
          UnresolvedFunction.of(
              at,
              SqlStdOperatorTable.AND,
              UnresolvedFunction.of(at, beyond, step, zero),
              UnresolvedFunction.of(at, beyond, end, start)));
      branches.add(
          named(
              at,
              "sequence",
              start,
              UnresolvedFunction.of(at, SqlStdOperatorTable.MINUS, end, Literal.of(sign, types)),
              step));
    }
    Expression known =
        UnresolvedFunction.of(
            at,
            SqlStdOperatorTable.IS_NOT_NULL,
            UnresolvedFunction.of(at, SqlStdOperatorTable.EQUALS, start, end));
    branches.add(
        UnresolvedFunction.of(
            at,
            SqlStdOperatorTable.AND,
            UnresolvedFunction.of(at, SqlStdOperatorTable.NOT_EQUALS, step, zero),
            known));
    branches.add(Literal.nullOf(types.of(SqlTypeName.NULL), types));
    branches.add(
        named(at, "raise_error", Literal.of("range takes no NULL, and no step of 0", types)));
    Expression numbers = UnresolvedFunction.of(at, SqlStdOperatorTable.CASE, branches);
    return new Generator(at, Generator.Form.EXPLODE, false, List.of(numbers), List.of("id"));
  }
}
