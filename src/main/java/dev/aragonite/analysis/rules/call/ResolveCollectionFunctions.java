package dev.aragonite.analysis.rules.call;

import static java.util.Objects.requireNonNull;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.analysis.rules.Builtins;
import dev.aragonite.expression.ErrorExpression;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.Parameter;
import dev.aragonite.expression.Types;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.expression.builtin.CollectionFunction;
import dev.aragonite.expression.builtin.Concat;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * Types Spark's functions on arrays and maps that take no lambda.
 *
 * <pre>
 * Project [element_at(nums#1, 2) AS n#2]  =>  the same, of the type of an element
 * </pre>
 */
public final class ResolveCollectionFunctions extends AnalyzerRule<LogicalPlan> {
  public ResolveCollectionFunctions() {
    super(LogicalPlan.class, NodeKind.UNRESOLVED_BUILTIN);
  }

  @Override
  protected LogicalPlan apply(LogicalPlan plan, AnalysisContext context) {
    return plan.transformExpressionsUp(
        NodeKind.UNRESOLVED_BUILTIN,
        node -> {
          if (!(node instanceof CollectionFunction || node instanceof Concat)
              || node.resolved()
              || !node.childrenResolved()) {
            return node;
          } else if (ErrorExpression.isAmong(node.children())) {
            return ErrorExpression.following(node);
          } else if (node instanceof CollectionFunction call) {
            Expression typed =
                call.form().takes(call.children().size()) ? typed(call, context) : null;
            return typed != null ? typed : Builtins.mismatch(call, context);
          }
          return node.children().isEmpty()
              ? Literal.of("", context.types())
              : chain(node.origin(), node.children());
        });
  }

  /** Balanced, so that the columns of a wide table make no deep tree. */
  private static Expression chain(Origin origin, List<Expression> parts) {
    int half = parts.size() / 2;
    return half == 0
        ? parts.get(0)
        : UnresolvedFunction.of(
            origin,
            SqlStdOperatorTable.CONCAT,
            chain(origin, parts.subList(0, half)),
            chain(origin, parts.subList(half, parts.size())));
  }

  private static @Nullable Expression typed(CollectionFunction call, AnalysisContext context) {
    Types types = context.types();
    RelDataType first = call.children().get(0).dataType();
    RelDataType element = first.getComponentType();
    RelDataType index = types.of(SqlTypeName.INTEGER);
    return switch (call.form()) {
      case ELEMENT_AT, TRY_ELEMENT_AT, GET -> {
        RelDataType key = first.getKeyType();
        if (key != null && call.form() != CollectionFunction.Form.GET) {
          yield context.typeChecker().comparisonType(key, call.children().get(1).dataType()) == null
              ? null
              : UnresolvedFunction.of(call.origin(), SqlStdOperatorTable.ITEM, call.children());
        }
        yield element == null
            ? null
            : over(call, List.of(first, index), types.withNullability(element, true), context);
      }
      case FLATTEN ->
          element == null || element.getComponentType() == null
              ? null
              : over(call, List.of(first), element, context);
      case MAP_ENTRIES ->
          first.getKeyType() == null
              ? null
              : over(
                  call,
                  List.of(first),
                  Builtins.arrayOf(
                      types
                          .factory()
                          .builder()
                          .add("key", first.getKeyType())
                          .add("value", requireNonNull(first.getValueType()))
                          .build(),
                      false,
                      types),
                  context);
      case SLICE ->
          element == null ? null : over(call, List.of(first, index, index), first, context);
      case SPLIT -> {
        RelDataType text = types.of(SqlTypeName.VARCHAR);
        yield over(call, List.of(text, text, index), Builtins.arrayOf(text, false, types), context);
      }
      case SEQUENCE -> {
        boolean isLong =
            call.children().stream()
                .anyMatch(bound -> bound.dataType().getSqlTypeName() == SqlTypeName.BIGINT);
        RelDataType number = isLong ? types.of(SqlTypeName.BIGINT) : index;
        yield over(
            call, List.of(number, number, number), Builtins.arrayOf(number, false, types), context);
      }
      case OR_EMPTY ->
          Builtins.typed(
              call,
              call.children(),
              types.factory().enforceTypeWithNullability(first, false),
              context);
    };
  }

  /** The call over operands of the given types, giving NULL for NULL; null if one does not fit. */
  private static @Nullable Expression over(
      CollectionFunction call,
      List<RelDataType> parameters,
      RelDataType result,
      AnalysisContext context) {
    List<Expression> operands = new ArrayList<>();
    boolean nullable = result.isNullable();
    for (Expression operand : call.children()) {
      RelDataType type = operand.dataType();
      RelDataType parameter = parameters.get(operands.size());
      boolean fits =
          type.equals(parameter)
              || type.getSqlTypeName() == SqlTypeName.NULL
              || operand instanceof Parameter
              || (SqlTypeUtil.isIntType(parameter)
                  ? SqlTypeUtil.isIntType(type)
                  : SqlTypeUtil.isCharacter(type));
      if (!fits) {
        return null;
      }
      operands.add(context.typeChecker().coerce(operand, parameter));
      nullable |= Util.last(operands).nullable();
    }
    return Builtins.typed(
        call, operands, context.types().withNullability(result, nullable), context);
  }
}
