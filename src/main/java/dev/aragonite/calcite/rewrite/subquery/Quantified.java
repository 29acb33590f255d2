package dev.aragonite.calcite.rewrite.subquery;

import com.google.common.collect.Lists;
import dev.aragonite.calcite.rewrite.Plans;
import dev.aragonite.calcite.rewrite.scalar.Expressions;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/**
 * {@code x op SOME (subquery)}, of which IN is one case and ALL the negation: TRUE if the
 * comparison is true for some row, else UNKNOWN if it is unknown for some row, else FALSE.
 */
final class Quantified {
  private final OuterRows outer;
  private final RexBuilder builder;
  private final SqlKind comparison;
  private final List<RexNode> operands = new ArrayList<>();
  private final RelNode rows;

  Quantified(OuterRows outer, List<RexNode> operands, SqlKind comparison, RelNode rows) {
    this.outer = outer;
    this.builder = outer.builder();
    this.comparison = comparison;
    List<RexNode> columns = Plans.columns(rows);
    for (int i = 0; i < operands.size(); i++) {
      List<RexNode> pair = KeyTypes.inCommonType(builder, operands.get(i), columns.get(i));
      this.operands.add(outer.evaluateOnce(pair.get(0)));
      columns.set(i, pair.get(1));
    }
    this.rows = Plans.project(rows, columns);
  }

  static boolean mayBeUnknown(RexSubQuery subquery) {
    return anyNullable(subquery.getOperands()) || anyNullable(Plans.columns(subquery.rel));
  }

  /** The subquery's rows for which the comparison is true. */
  RelNode matches() {
    return Plans.filter(rows, Expressions.conjuncts(rowComparison()));
  }

  RexNode value() {
    if (operands.size() == 1 && comparison != SqlKind.EQUALS && isOrdered()) {
      return valueFromExtremes();
    }
    RexNode matched = Existence.of(outer, matches());
    if (!anyNullable(operands) && !anyNullable(Plans.columns(rows))) {
      return matched;
    }
    if (operands.size() == 1) {
      List<RexNode> counts = outer.summarize(rows, count(), count(0));
      return threeValued(matched, isUnknown(counts));
    }
    // Only a NULL makes a comparison unknown, and few rows of either side have one.
    List<RexNode> parameters = operands.stream().map(outer::parameter).toList();
    return threeValued(
        matched, either(isUnknownFor(parameters), isUnknownFor(Plans.columns(rows))));
  }

  /** Whether some comparison of several columns is unknown, with a NULL among the values. */
  private RexNode isUnknownFor(List<RexNode> values) {
    if (!anyNullable(values)) {
      return builder.makeLiteral(false);
    }
    List<RexNode> conditions = new ArrayList<>();
    conditions.add(
        RexUtil.composeDisjunction(
            builder,
            Lists.transform(
                values, value -> builder.makeCall(SqlStdOperatorTable.IS_NULL, value))));
    conditions.add(builder.makeCall(SqlStdOperatorTable.IS_NULL, rowComparison()));
    List<RexNode> columns = Plans.columns(rows);
    for (int i = 0; comparison == SqlKind.EQUALS && i < columns.size(); i++) {
      // A pair that is never NULL must be equal, which gives the join a key.
      if (!anyNullable(List.of(operands.get(i), columns.get(i)))) {
        conditions.add(compare(comparison, outer.parameter(operands.get(i)), columns.get(i)));
      }
    }
    return Existence.of(outer, Plans.filter(rows, conditions));
  }

  /** An inequality holds for some value exactly if it holds for the least or the greatest. */
  private RexNode valueFromExtremes() {
    List<AggregateCall> calls = new ArrayList<>(List.of(count(), count(0)));
    if (comparison != SqlKind.LESS_THAN && comparison != SqlKind.LESS_THAN_OR_EQUAL) {
      calls.add(Plans.call(SqlStdOperatorTable.MIN, rows, 0));
    }
    if (comparison != SqlKind.GREATER_THAN && comparison != SqlKind.GREATER_THAN_OR_EQUAL) {
      calls.add(Plans.call(SqlStdOperatorTable.MAX, rows, 0));
    }
    List<RexNode> summary = outer.summarize(rows, calls.toArray(AggregateCall[]::new));
    List<RexNode> tests =
        summary.stream().skip(2).map(bound -> compare(comparison, operands.get(0), bound)).toList();
    RexNode matched = RexUtil.composeDisjunction(builder, tests);
    return threeValued(builder.makeCall(SqlStdOperatorTable.IS_TRUE, matched), isUnknown(summary));
  }

  /** Whether a comparison of one column meets a NULL, given the counts of rows and of values. */
  private RexNode isUnknown(List<RexNode> counts) {
    RexNode nullOperand =
        builder.makeCall(
            SqlStdOperatorTable.AND,
            builder.makeCall(SqlStdOperatorTable.IS_NULL, operands.get(0)),
            Expressions.exceeds(builder, counts.get(0), 0));
    RexNode nullValue = compare(SqlKind.GREATER_THAN, counts.get(0), counts.get(1));
    return builder.makeCall(SqlStdOperatorTable.OR, nullOperand, nullValue);
  }

  private RexNode threeValued(RexNode matched, RexNode unknown) {
    RexNode nullValue = builder.makeNullLiteral(matched.getType());
    return builder.makeCall(
        SqlStdOperatorTable.OR,
        matched,
        builder.makeCall(SqlStdOperatorTable.AND, unknown, nullValue));
  }

  /** The comparison of the operands with one row of the subquery. */
  private RexNode rowComparison() {
    List<RexNode> columns = Plans.columns(rows);
    int last = columns.size() - 1;
    RexNode result = compare(comparison, outer.parameter(operands.get(last)), columns.get(last));
    for (int i = last - 1; i >= 0; i--) {
      RexNode operand = outer.parameter(operands.get(i));
      RexNode column = columns.get(i);
      RexNode tie =
          Expressions.and(builder, List.of(compare(SqlKind.EQUALS, operand, column), result));
      result =
          switch (comparison) {
            case EQUALS -> tie;
            case NOT_EQUALS -> either(compare(comparison, operand, column), result);
            case LESS_THAN, LESS_THAN_OR_EQUAL ->
                either(compare(SqlKind.LESS_THAN, operand, column), tie);
            default -> either(compare(SqlKind.GREATER_THAN, operand, column), tie);
          };
    }
    return result;
  }

  private RexNode either(RexNode first, RexNode second) {
    return RexUtil.composeDisjunction(builder, List.of(first, second));
  }

  private RexNode compare(SqlKind kind, RexNode left, RexNode right) {
    RexNode test = builder.makeCall(RexUtil.op(kind), left, right);
    // Calcite's metadata rejects a comparison with the literal NULL.
    return RexUtil.isNullLiteral(left, true) ? builder.makeNullLiteral(test.getType()) : test;
  }

  private AggregateCall count(Integer... arguments) {
    return Plans.call(SqlStdOperatorTable.COUNT, rows, arguments);
  }

  private boolean isOrdered() {
    return KeyTypes.hasMinimum(Plans.lastColumn(rows).getType());
  }

  private static boolean anyNullable(List<RexNode> expressions) {
    return expressions.stream().anyMatch(expression -> expression.getType().isNullable());
  }
}
