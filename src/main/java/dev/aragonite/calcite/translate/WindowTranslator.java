package dev.aragonite.calcite.translate;

import dev.aragonite.expression.Expression;
import dev.aragonite.expression.unresolved.Malformed;
import dev.aragonite.expression.window.FrameBound;
import dev.aragonite.expression.window.WindowExpression;
import dev.aragonite.expression.window.WindowFrame;
import dev.aragonite.expression.window.WindowSpec;
import org.apache.calcite.rex.RexWindowExclusion;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlWindow;
import org.jspecify.annotations.Nullable;

/** Translates OVER and window specifications. */
final class WindowTranslator {
  private final Translation translation;
  private final ExpressionTranslator expressions;

  WindowTranslator(Translation translation, ExpressionTranslator expressions) {
    this.translation = translation;
    this.expressions = expressions;
  }

  Expression over(SqlCall over, Expression function) {
    SqlNode window = over.operand(1);
    WindowSpec spec =
        window instanceof SqlIdentifier name
            ? WindowSpec.named(translation.origin(name), name.getSimple())
            : specification((SqlWindow) window);
    return function instanceof Malformed
        ? function
        : new WindowExpression(translation.origin(over), function, spec);
  }

  WindowSpec specification(SqlWindow window) {
    SqlIdentifier base = window.getRefName();

    return new WindowSpec(
        translation.origin(window),
        base == null ? null : base.getSimple(),
        expressions.all(window.getPartitionList()),
        window.getOrderList().stream().<Expression>map(expressions::sortOrder).toList(),
        frame(window));
  }

  private @Nullable WindowFrame frame(SqlWindow window) {
    SqlNode lower = window.getLowerBound();
    SqlNode upper = window.getUpperBound();
    if (lower == null && upper == null) {
      return null;
    }
    return new WindowFrame(
        translation.origin(window),
        window.isRows(),
        bound(lower),
        bound(upper),
        exclusion(window.getExclude()),
        window.isAllowPartial());
  }

  private FrameBound bound(@Nullable SqlNode bound) {
    if (bound == null || SqlWindow.isCurrentRow(bound)) {
      return FrameBound.of(FrameBound.Position.CURRENT_ROW);
    } else if (SqlWindow.isUnboundedPreceding(bound)) {
      return FrameBound.of(FrameBound.Position.UNBOUNDED_PRECEDING);
    } else if (SqlWindow.isUnboundedFollowing(bound)) {
      return FrameBound.of(FrameBound.Position.UNBOUNDED_FOLLOWING);
    }
    return new FrameBound(
        translation.origin(bound),
        bound.getKind() == SqlKind.PRECEDING
            ? FrameBound.Position.PRECEDING
            : FrameBound.Position.FOLLOWING,
        expressions.translate(((SqlCall) bound).operand(0)));
  }

  private static WindowFrame.Exclusion exclusion(SqlLiteral written) {
    return switch (RexWindowExclusion.create(written)) {
      case EXCLUDE_NO_OTHER -> WindowFrame.Exclusion.NO_OTHERS;
      case EXCLUDE_CURRENT_ROW -> WindowFrame.Exclusion.CURRENT_ROW;
      case EXCLUDE_GROUP -> WindowFrame.Exclusion.GROUP;
      case EXCLUDE_TIES -> WindowFrame.Exclusion.TIES;
    };
  }
}
