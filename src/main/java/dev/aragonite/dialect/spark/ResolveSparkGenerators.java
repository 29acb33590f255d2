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
import org.apache.calcite.util.Util;

/**
 * Writes {@code range} and {@code json_tuple} as other generators.
 *
 * <pre>
 * range(1, 5)         =>  explode(sequence(1, 4, 1)) AS (id)
 * json_tuple(j, 'a')  =>  stack(1, get_json_object(j, "$['a']")) AS (c0)
 * </pre>
 */
final class ResolveSparkGenerators extends AnalyzerRule<LogicalPlan> {
  ResolveSparkGenerators() {
    super(LogicalPlan.class, NodeKind.FUNCTION_NAME, NodeKind.TABLE_FUNCTION);
  }

  @Override
  protected LogicalPlan apply(LogicalPlan plan, AnalysisContext context) {
    Types types = context.types();
    if (plan instanceof UnresolvedTableFunction function && function.children().isEmpty()) {
      UnresolvedFunction call = function.call();
      Expression generator =
          is(call, "range", 1) && call.children().size() <= 4
              ? range(call, types)
              : jsonTuple(call, types);
      if (generator instanceof Generator) {
        // The rules of this batch that follow see the new operator.
        return new Project(
            plan.origin(),
            List.of(new UnresolvedAlias(generator)),
            new OneRowRelation(plan.origin()));
      }
    }
    return plan instanceof Project
        ? plan.transformExpressionsUp(
            NodeKind.FUNCTION_NAME,
            node -> node instanceof UnresolvedFunction call ? jsonTuple(call, types) : node)
        : plan;
  }

  private static boolean is(UnresolvedFunction call, String name, int fewestArguments) {
    return call.name().size() == 1
        && call.name().get(0).equalsIgnoreCase(name)
        && call.children().size() >= fewestArguments;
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

  private static Expression jsonTuple(UnresolvedFunction call, Types types) {
    if (!is(call, "json_tuple", 2)) {
      return call;
    }
    Origin at = call.origin();
    List<Expression> operands = new ArrayList<>(List.of(Literal.of(1, types)));
    List<String> names = new ArrayList<>();
    for (Expression key : Util.skip(call.children())) {
      Expression path = named(at, "concat", Literal.of("$['", types), key, Literal.of("']", types));
      operands.add(named(at, "get_json_object", call.children().get(0), path));
      names.add("c" + names.size());
    }
    return new Generator(at, Generator.Form.STACK, false, operands, names);
  }
}
