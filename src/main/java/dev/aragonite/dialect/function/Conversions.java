package dev.aragonite.dialect.function;

import dev.aragonite.analysis.TypeChecker;
import dev.aragonite.expression.Cast;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.Types;
import dev.aragonite.expression.unresolved.UnresolvedLiteral;
import dev.aragonite.tree.Origin;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/** A dialect's rules for going from one type to another. */
public interface Conversions {
  /** How readily a value is converted without being asked to be. The cheapest overload wins. */
  enum Cost {
    FREE,
    WIDENING,
    COERCION,
    LAST_RESORT,
    IMPOSSIBLE
  }

  /** What it costs to give the value to a parameter of a type that it does not have. */
  Cost cost(Expression value, RelDataType target);

  /** The type that takes values of both types, whatever its nullability; null if there is none. */
  @Nullable RelDataType common(RelDataType left, RelDataType right);

  /**
   * The value as the type, whose nullability is disregarded.
   *
   * @throws AnalysisException if the dialect has no such cast
   */
  Expression cast(Origin origin, Expression value, RelDataType type, Cast.Mode mode);

  /** Whether the dialect's operators take the type; a call on any other is the host's. */
  default boolean knows(RelDataType type) {
    return Kind.of(type) != Kind.OTHER;
  }

  /** The type in which a string is given to a parameter that takes any string. */
  default RelDataType asText(Expression value) {
    return value.dataType();
  }

  /** Whether a user's function may have the name of a built-in one, for other types. */
  default boolean isOverloadedByUsers() {
    return false;
  }

  /** Whether a function of Calcite's that the table does not list is no function of the dialect. */
  default boolean lacks(String function) {
    return false;
  }

  /** Whether a column of the target type takes a value of the source type. */
  default boolean canAssign(RelDataType target, RelDataType source, TypeChecker host) {
    return host.canAssign(target, source);
  }

  /** A constant with the type that it has as an operand. */
  default Expression operand(Literal constant) {
    return constant;
  }

  /** The value of a literal such as {@code DATE '2020-1-2'}; null to leave it to the host. */
  default @Nullable Expression read(UnresolvedLiteral literal) {
    return null;
  }

  /** The common type of any number of types, which is nullable if one of them is. */
  default @Nullable RelDataType common(List<RelDataType> candidates, Types types) {
    RelDataType common = candidates.get(0);
    boolean nullable = false;
    for (RelDataType next : candidates) {
      nullable |= next.isNullable();
      common = next == common ? common : common(common, next);
      if (common == null) {
        return null;
      }
    }
    return types.withNullability(common, nullable);
  }
}
