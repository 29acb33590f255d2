package dev.aragonite.dialect.postgresql;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.dialect.function.Kind;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.Cast;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.OpaqueType;
import dev.aragonite.expression.OperatorCall;
import dev.aragonite.expression.SortOrder;
import dev.aragonite.expression.aggregate.AggregateCall;
import dev.aragonite.expression.unresolved.CallClause;
import dev.aragonite.plan.Aggregate;
import dev.aragonite.plan.Distinct;
import dev.aragonite.plan.Filter;
import dev.aragonite.plan.Join;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.SetOperation;
import dev.aragonite.plan.Sort;
import dev.aragonite.plan.TableScan;
import dev.aragonite.plan.UnaryPlan;
import dev.aragonite.plan.unresolved.With;
import dev.aragonite.plan.write.TableWrite;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.NlsString;

/**
 * Reports what PostgreSQL refuses and Calcite would take.
 *
 * <pre>
 * Distinct [doc#1: json]    =>    the same, and TYPE_MISMATCH: Values of json cannot be compared
 * </pre>
 */
final class CheckClauses extends AnalyzerRule<LogicalPlan> {
  private static final Set<String> TAKE_UNIT = Set.of("date_trunc", "date_part", "extract");
  private static final Pattern UNIT =
      Pattern.compile(
          """
          (?ix) microsecon.* | millisecon.* | timezone.* | millenni(a|um)s? | centur(y|ies) | [um]?sec(ond)?s? | [um]?s
          | (m|mm|min|minute|h|hr|hour|d|day|w|week|mon|month|qtr|quarter|y|yr|year|dec|decade|c|cent|mil)s?
          | epoch | do[wy] | iso(dow|year) | j(d|ulian)?""");

  CheckClauses() {
    super(LogicalPlan.class);
  }

  @Override
  protected LogicalPlan apply(LogicalPlan plan, AnalysisContext context) {
    if (!plan.resolved() || plan.contains(NodeKind.ERROR)) {
      return plan;
    }
    if (plan instanceof Distinct
        || (plan instanceof SetOperation set
            && !(set.isAll() && set.kind() == SetOperation.Kind.UNION))) {
      plan.output().forEach(column -> compared(column, plan.origin(), context));
    } else if (plan instanceof Aggregate groups) {
      groups.keys().forEach(key -> compared(key, key.origin(), context));
    } else if (plan instanceof Filter || plan instanceof Join) {
      plan.expressions().forEach(condition -> tested(condition, plan.clauseName(), context));
    } else if (plan instanceof TableWrite write) {
      Map<String, List<Attribute>> written = write.writtenColumns();
      for (RelDataTypeField column : write.table().getRowType().getFieldList()) {
        written
            .getOrDefault(column.getName(), List.of())
            .forEach(value -> given(value, column.getType(), write.child(), context));
      }
    } else if (plan instanceof With with
        && with.ctes().get(0).name().equals("$RETURNING")
        && isGrouped(with.body())) {
      context.report(ErrorClass.MISPLACED_AGGREGATE.at(plan.origin(), "RETURNING"));
    }
    for (LogicalPlan branch :
        plan instanceof SetOperation ? plan.children() : List.<LogicalPlan>of()) {
      branch.output().forEach(column -> given(column, column.dataType(), branch, context));
    }
    if (plan instanceof Filter lock
        && nameOf(lock.condition()).equals("$a query that locks rows")
        && isGrouped(lock)) {
      context.report(
          ErrorClass.INVALID_GROUPING.at(
              lock.condition().origin(),
              "Rows cannot be locked after grouping, DISTINCT or a set operation"));
    }
    check(plan.expressions(), context);
    return plan;
  }

  /** A CHAR gives way to any type, which is right only for a quoted constant that is its value. */
  private static void given(
      Expression column, RelDataType type, LogicalPlan rows, AnalysisContext context) {
    if (Kind.of(type) == Kind.STRING || PostgresConversions.fitsAnything(type)) {
      return;
    }
    Expression value = column;
    LogicalPlan plan = rows;
    for (;
        value instanceof Attribute attribute && plan instanceof UnaryPlan unary;
        plan = unary.child()) {
      int position = plan instanceof Project ? plan.positionOf(attribute.exprId()) : -1;
      value =
          position < 0 ? value : Cast.stripImplicit(Alias.strip(plan.expressions().get(position)));
    }
    if (PostgresConversions.isUnknown(value)
        && !Input.mayBe(PostgresConversions.textOf(value), type)) {
      context.report(
          PostgresConversions.notAValue(value.origin(), PostgresConversions.textOf(value), type));
    } else if (value instanceof Attribute
        && plan instanceof TableScan
        && value.dataType().getSqlTypeName() == SqlTypeName.CHAR) {
      context.report(
          ErrorClass.TYPE_MISMATCH.at(
              value.origin(), value.dataType() + " cannot stand for " + type));
    }
  }

  private static boolean isGrouped(LogicalPlan plan) {
    return plan instanceof Aggregate
        || plan instanceof Distinct
        || plan instanceof SetOperation
        || ((plan instanceof Project || plan instanceof Filter || plan instanceof Sort)
            && isGrouped(plan.children().get(0)));
  }

  private static String nameOf(Expression value) {
    return value instanceof OperatorCall call ? call.operator().getName() : "";
  }

  private static void check(List<Expression> values, AnalysisContext context) {
    for (int i = 0; i < values.size(); i++) {
      if (!values.get(i).children().isEmpty()) {
        check(values.get(i), context);
      }
    }
  }

  private static void check(Expression value, AnalysisContext context) {
    List<Expression> operands = value.children();
    SqlKind kind = value instanceof OperatorCall call ? call.operator().getKind() : SqlKind.OTHER;
    if (value instanceof SortOrder) {
      compared(operands.get(0), value.origin(), context);
    } else if (value instanceof AggregateCall call && call.modifiers().distinct()) {
      operands.stream()
          .filter(operand -> !(operand instanceof CallClause))
          .forEach(operand -> compared(operand, operand.origin(), context));
      List<Attribute> arguments =
          operands.stream()
              .filter(operand -> !(operand instanceof CallClause))
              .flatMap(operand -> operand.collect(Attribute.class).stream())
              .toList();
      if (operands.stream()
          .filter(
              operand ->
                  operand instanceof CallClause clause
                      && clause.role() == CallClause.Role.WITHIN_GROUP)
          .flatMap(order -> order.collect(Attribute.class).stream())
          .anyMatch(
              key ->
                  arguments.stream()
                      .noneMatch(argument -> argument.exprId().equals(key.exprId())))) {
        context.report(
            ErrorClass.INVALID_GROUPING.at(
                call.origin(), "With DISTINCT, an aggregate can be ordered only by its arguments"));
      } else if (call.modifiers().windowed()) {
        context.report(
            ErrorClass.INVALID_WINDOW.at(call.origin(), "A window function cannot have DISTINCT"));
      }
    } else if (kind == SqlKind.AND || kind == SqlKind.OR || kind == SqlKind.IS_TRUE) {
      operands.forEach(operand -> tested(operand, nameOf(value), context));
    } else if (value instanceof CallClause clause && clause.role() == CallClause.Role.FILTER) {
      tested(operands.get(0), "FILTER", context);
    } else if (kind == SqlKind.CASE) {
      for (int i = 0; i < operands.size() - 1; i += 2) {
        tested(operands.get(i), "WHEN", context);
      }
    } else if (kind == SqlKind.OTHER_FUNCTION
        && TAKE_UNIT.contains(nameOf(value))
        && Cast.stripImplicit(operands.get(0)) instanceof Literal unit
        && unit.value() instanceof NlsString text
        && !UNIT.matcher(text.getValue()).matches()) {
      context.report(
          ErrorClass.INVALID_CALL.at(
              value.origin(), nameOf(value), "has no unit '" + text.getValue() + "'"));
    }
    check(operands, context);
  }

  private static void compared(Expression value, Origin place, AnalysisContext context) {
    if (value.dataType() instanceof OpaqueType type && Operators.UNORDERED.contains(type.name())) {
      context.report(
          ErrorClass.TYPE_MISMATCH
              .at(place, "Values of " + type + " cannot be compared")
              .withHelp("Cast them to jsonb or text"));
    }
  }

  private static void tested(Expression condition, String clause, AnalysisContext context) {
    if (Cast.stripImplicit(condition).dataType() instanceof OpaqueType type
        && !PostgresConversions.fitsAnything(type)) {
      context.report(ErrorClass.CONDITION_NOT_BOOLEAN.at(condition.origin(), clause, type));
    }
  }
}
