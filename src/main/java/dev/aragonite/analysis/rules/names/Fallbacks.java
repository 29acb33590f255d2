package dev.aragonite.analysis.rules.names;

import dev.aragonite.expression.Expression;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.expression.UnresolvedField;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.tree.NodeKind;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;

/**
 * For {@link Feature#NAMES_FALL_BACK}: a name that means both a select item and a column goes to
 * whichever has the field or the elements that are asked of it.
 */
final class Fallbacks {
  private Fallbacks() {}

  /** Whether a bound name is ambiguous, or asks for a field that its value cannot have. */
  static boolean fails(Expression bound) {
    return bound.contains(NodeKind.ERROR)
        || bound
            .find(node -> node instanceof UnresolvedField field && isScalar(field.child()))
            .isPresent();
  }

  static boolean isScalar(Expression value) {
    if (!value.resolved()) {
      return false;
    }
    RelDataType type = value.dataType();
    return type.getSqlTypeName() != SqlTypeName.NULL
        && !type.isStruct()
        && type.getComponentType() == null
        && type.getKeyType() == null;
  }

  /** Replaces each name that has a subscript after it. */
  static Expression rewriteSubscripted(
      Expression expression, Function<UnresolvedAttribute, Expression> rewrite) {
    return expression.transformUp(
        NodeKind.UNRESOLVED_ATTRIBUTE.bit(),
        node ->
            node instanceof UnresolvedFunction call
                    && call.operator() == SqlStdOperatorTable.ITEM
                    && call.children().get(0) instanceof UnresolvedAttribute name
                ? call.withNewChildren(List.of(rewrite.apply(name), call.children().get(1)))
                : node);
  }
}
