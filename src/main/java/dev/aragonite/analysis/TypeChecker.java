package dev.aragonite.analysis;

import dev.aragonite.catalog.FunctionRegistry;
import dev.aragonite.catalog.TableFunctions;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Implementation;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.expression.aggregate.AggregateCall;
import dev.aragonite.expression.unresolved.UnresolvedLiteral;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.schema.Table;
import org.apache.calcite.sql.SqlOperator;
import org.jspecify.annotations.Nullable;

/** The host's rules for types, as the analyzer's rules ask for them. */
public interface TypeChecker {
  /**
   * The value as the given type, whose nullability is disregarded: the value itself if it has that
   * type, a typed NULL or parameter, or else an implicit cast. The result is resolved.
   */
  Expression coerce(Expression value, RelDataType type);

  /** As {@link #coerce}, but with the type's nullability too. */
  Expression convert(Expression value, RelDataType type);

  /**
   * The type of a column that takes values of all these types, as in a set operation or VALUES;
   * nullable if any of them is. Null if there is none.
   */
  @Nullable RelDataType commonType(List<RelDataType> types);

  /**
   * The type that both sides are given before they are compared, as in IN over a subquery. Null if
   * they cannot be compared.
   */
  @Nullable RelDataType comparisonType(RelDataType left, RelDataType right);

  /** Whether a value of the source type may be stored in a column of the target type. */
  boolean canAssign(RelDataType target, RelDataType source);

  TableFunctions tableFunctions();

  /**
   * Whether a table lets the call read one of its rolled-up columns.
   *
   * @param around the operator that takes the call's result; null if the call is a whole select
   *     item
   */
  boolean takesRolledUp(
      AggregateCall call, @Nullable SqlOperator around, Table table, String column);

  /**
   * Types a call whose operands are resolved. The result is an {@code ErrorExpression} if it is
   * refused, without a diagnostic if an operand is to blame.
   *
   * @param emptyGroup for an aggregate function, whether it may be given no rows
   */
  Expression resolveCall(UnresolvedFunction call, boolean emptyGroup);

  /** The call with its lambdas' variables typed, once its other operands are; or an error. */
  Expression resolveLambdaVariables(UnresolvedFunction call);

  /** What computes the calls that a rule has typed itself. */
  Implementation implementation();

  /** The literal's value, or an error. */
  Expression resolveLiteral(UnresolvedLiteral literal);

  /** The functions among which calls are resolved. */
  FunctionRegistry functions();

  /** The checker for a view's definition, which finds functions in the view's own schema. */
  TypeChecker forViewIn(List<String> schemaPath);
}
